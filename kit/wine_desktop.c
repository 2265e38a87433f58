/* What a teacher and her browser do on Windows:

   desktop open PROGRAM      double-click it, and give its exit status
   desktop browse ADDRESS    add the address to the file that ADDRESSES names
   desktop read              print the words of Ninety-Nine's message box, and close it */

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

/* As from Explorer, the program gets no standard streams. */
static int open_program(wchar_t *program) {
  SetStdHandle(STD_INPUT_HANDLE, NULL);
  SetStdHandle(STD_OUTPUT_HANDLE, NULL);
  SetStdHandle(STD_ERROR_HANDLE, NULL);
  SHELLEXECUTEINFOW how = {
      .cbSize = sizeof how, .fMask = SEE_MASK_NOCLOSEPROCESS, .lpFile = program, .nShow = SW_SHOW};
  if (!ShellExecuteExW(&how)) return 100;
  DWORD status;
  WaitForSingleObject(how.hProcess, INFINITE);
  GetExitCodeProcess(how.hProcess, &status);
  return status;
}

static int browse(wchar_t *address) {
  char line[1000];
  DWORD size = snprintf(line, sizeof line, "%ls\n", address);
  /* Wine's appending is not atomic, so two browsers take turns. */
  HANDLE turn = CreateMutexW(NULL, FALSE, L"addresses");
  WaitForSingleObject(turn, INFINITE);
  HANDLE file = CreateFileW(
      _wgetenv(L"ADDRESSES"), FILE_APPEND_DATA, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
  BOOL written = WriteFile(file, line, size, &size, NULL);
  ReleaseMutex(turn);
  return !written;
}

static int read_message(void) {
  HWND box;
  while (!(box = FindWindowW(L"#32770", NULL)) || !IsWindowVisible(box)) Sleep(50);
  wchar_t words[2000];
  char bytes[6000];
  GetDlgItemTextW(box, 0xFFFF, words, ARRAYSIZE(words));
  WideCharToMultiByte(CP_UTF8, 0, words, -1, bytes, sizeof bytes, NULL, NULL);
  fputs(bytes, stdout);
  return !PostMessageW(box, WM_COMMAND, IDOK, 0);
}

int wmain(int count, wchar_t **words) {
  if (!wcscmp(words[1], L"open")) return open_program(words[2]);
  if (!wcscmp(words[1], L"browse")) return browse(words[2]);
  return read_message();
}
