; Installs for one user, so it needs no administrator. VERSION and FOLDER come from make-packages.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor zlib ; Most of the bytes are weights and fonts, on which LZMA gains little.

!include FileFunc.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Attention Lab"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\attnlab"
!define CLASSES "Software\Classes"

Name "${NAME}"
OutFile "${FOLDER}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "${NAME} ${VERSION}"

!define MUI_ICON "../packaging/windows/attnlab.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Lecture ${LANG_ENGLISH} "${NAME} lecture"
LangString Lecture ${LANG_SIMPCHINESE} "${NAME} 讲稿"
LangString TooOld ${LANG_ENGLISH} "${NAME} needs 64-bit Windows 10, version 1903 or later."
LangString TooOld ${LANG_SIMPCHINESE} "${NAME} 需要 64 位的 Windows 10 1903 或更高版本。"
LangString Running ${LANG_ENGLISH} "${NAME} is running. Close it, and try again."
LangString Running ${LANG_SIMPCHINESE} "${NAME} 正在运行。请先关闭它，然后重试。"

; Windows would keep a running program's files, and leave half of each version.
!macro RequireClosed
  ${DoWhile} ${FileExists} "$INSTDIR\Qt6Core.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\Qt6Core.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 1
      Quit
    ${EndIf}
  ${Loop}
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} 18362
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RequireClosed
  ; An earlier version knows best which files were its own.
  ${If} ${FileExists} "$INSTDIR\Uninstall Attention Lab.exe"
    ExecWait '"$INSTDIR\Uninstall Attention Lab.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\Uninstall Attention Lab.exe"
  SetOutPath "$DOCUMENTS" ; Where the shortcut starts, and so where a first lecture is saved.
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.attnlab" "" attnlab.lecture
  WriteRegStr HKCU "${CLASSES}\attnlab.lecture" "" "$(Lecture)"
  WriteRegStr HKCU "${CLASSES}\attnlab.lecture\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\attnlab.lecture\shell\open\command" "" '"${PROGRAM}" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall Attention Lab.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RequireClosed
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegKey HKCU "${CLASSES}\.attnlab"
  DeleteRegKey HKCU "${CLASSES}\attnlab.lecture"
  DeleteRegKey HKCU "${ENTRY}"
  ${RefreshShellIcons}
  !include installed-files.nsh
  Delete "$INSTDIR\Uninstall Attention Lab.exe"
  RMDir "$INSTDIR"
SectionEnd
