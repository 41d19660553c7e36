package dev.hotpass.cli;

class ReportSelectionsFirefoxTest extends ReportSelectionsTest {}
