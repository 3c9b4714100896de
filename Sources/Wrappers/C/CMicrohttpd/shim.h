// Typed forms of libmicrohttpd's variadic calls, which Swift cannot import.
#include <microhttpd.h>

// Serves a listening socket, which it takes over, from the caller's own loop.
static inline struct MHD_Daemon *opp_mhd_start(int socket, unsigned connections, MHD_AccessHandlerCallback handler,
                                               MHD_RequestCompletedCallback completed, void *context) {
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, handler, context,
                            MHD_OPTION_LISTEN_SOCKET, socket, MHD_OPTION_NOTIFY_COMPLETED, completed, context,
                            MHD_OPTION_CONNECTION_LIMIT, connections, MHD_OPTION_CONNECTION_TIMEOUT, 30u,
                            MHD_OPTION_END);
}

static inline int opp_mhd_descriptor(struct MHD_Daemon *daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

static inline const struct sockaddr *opp_mhd_peer(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
}

static inline struct MHD_Response *opp_mhd_stream(MHD_ContentReaderCallback reader, void *context) {
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 4096, reader, context, NULL);
}
