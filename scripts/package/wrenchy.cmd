@echo off
rem The `wrenchy` command of a packaged app. Electron runs it as Node, so none has to be installed.
setlocal
set "ELECTRON_RUN_AS_NODE="
if "%~1"=="" start "" "%~dp0..\..\Wrenchy.exe" & exit /b
set "ELECTRON_RUN_AS_NODE=1"
"%~dp0..\..\Wrenchy.exe" "%~dp0..\app.asar\out\main\cli.js" %*
