#ifndef KARST_TESTS_CROSS_WINDOWS_SYS_SOCKET_H
#define KARST_TESTS_CROSS_WINDOWS_SYS_SOCKET_H

#include <errno.h>
#include <ws2tcpip.h>

#define MSG_NOSIGNAL 0
#define SHUT_WR SD_SEND
#define close closesocket
/** Windows takes a time limit in milliseconds. */
#define setsockopt(socket, level, name, value, size)                                                                   \
    ((name) == SO_LINGER                                                                                               \
         ? setsockopt(socket, level, name, (const char *)(value), size)                                                \
         : setsockopt(socket, level, name, (const char *)&(DWORD){((const struct timeval *)(value))->tv_sec * 1000},   \
                      sizeof(DWORD)))
#undef errno
#define errno (WSAGetLastError() == WSAECONNRESET || WSAGetLastError() == WSAECONNABORTED ? ECONNRESET : EIO)

#endif
