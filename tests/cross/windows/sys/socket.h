#ifndef KARST_TESTS_CROSS_WINDOWS_SYS_SOCKET_H
#define KARST_TESTS_CROSS_WINDOWS_SYS_SOCKET_H

#include <errno.h>
#include <ws2tcpip.h>

#define MSG_NOSIGNAL 0
#define SHUT_WR SD_SEND
#define close closesocket
/** The tests set only time limits, which Windows takes in milliseconds. */
#define setsockopt(socket, level, name, limit, size)                                                                   \
    setsockopt(socket, level, name, (const char *)&(DWORD){(DWORD)(limit)->tv_sec * 1000}, sizeof(DWORD))
#undef errno
#define errno (WSAGetLastError() == WSAECONNRESET || WSAGetLastError() == WSAECONNABORTED ? ECONNRESET : EIO)

#endif
