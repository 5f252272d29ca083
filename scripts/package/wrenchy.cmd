@echo off
rem The `wrenchy` command of a packaged app. Electron runs it as Node, so none has to be installed.
setlocal
set "ELECTRON_RUN_AS_NODE="
if "%~1"=="" start "" "%~dp0..\..\Wrenchy.exe" & exit /b
set "first=%~1"
for %%F in (-h --help -V --version) do if "%first%"=="%%F" goto command
if not "%first:~0,1%"=="-" goto command
"%~dp0..\..\Wrenchy.exe" %*
exit /b
:command
set "ELECTRON_RUN_AS_NODE=1"
"%~dp0..\..\Wrenchy.exe" "%~dp0..\app.asar\out\main\cli.js" %*
