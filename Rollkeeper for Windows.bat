@echo off
rem Double-click this on Windows. It finds a Python for scripts\start.py.
rem No path is used inside brackets, which a folder named like "rollkeeper (1)" would close.
setlocal DisableDelayedExpansion
title Rollkeeper
if not exist "%~dp0scripts\start.py" goto packed

set "found="
call :try py.exe
call :try python.exe
rem The installer from python.org leaves PATH alone unless it is asked.
for %%v in (315 314 313 312 311) do call :try_version %%v
if not defined found goto missing

"%found%" "%~dp0scripts\start.py" %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:packed
echo This file needs the rest of Rollkeeper's folder, and cannot run from inside a zip.
echo Right-click the zip, choose Extract All, and start it from the folder that appears.
goto failed

:missing
echo Rollkeeper needs Python 3.11 or later, and found none. The Microsoft Store's will not do.
echo Go to https://www.python.org/downloads/ and press Download Python.
echo Open the installer that it gives you, and then start Rollkeeper again.

:failed
pause
exit /b 1

:try_version
call :try "%LocalAppData%\Programs\Python\Python%1\python.exe"
call :try "%ProgramFiles%\Python%1\python.exe"
exit /b

:try
if defined found exit /b
rem The Microsoft Store's stub fails this. Its real Python is passed over too, because Windows
rem would keep the campaigns in that app's private folder, and delete them with it.
"%~1" -c "import sys; sys.exit(sys.version_info < (3, 11) or 'WindowsApps' in sys.base_prefix)" <nul >nul 2>nul
if "%errorlevel%"=="0" set "found=%~1"
exit /b
