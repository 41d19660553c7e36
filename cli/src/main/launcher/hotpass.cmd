@echo off
rem Starts hotpass. JAVA_HOME chooses the JDK, and HOTPASS_JAVA_OPTS adds JVM options, such as -Xmx8g.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
"%JAVA%" -XX:+UseSerialGC -XX:MaxRAMPercentage=75 -XX:-UsePerfData -Djdk.console=java.base %HOTPASS_JAVA_OPTS% -jar "%~dp0..\lib\hotpass.jar" %*
exit /b %ERRORLEVEL%
