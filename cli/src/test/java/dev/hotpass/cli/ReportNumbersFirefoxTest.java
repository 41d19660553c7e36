package dev.hotpass.cli;

class ReportNumbersFirefoxTest extends ReportNumbersTest {}
