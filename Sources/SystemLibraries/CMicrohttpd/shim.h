// Typed forms of libmicrohttpd's variadic calls, which Swift cannot import.
#include <microhttpd.h>
#include <netinet/in.h>

// Serves on 127.0.0.1 from the caller's own loop. Port 0 takes any free one.
static inline struct MHD_Daemon *opp_mhd_start(uint16_t port, MHD_AccessHandlerCallback handler, void *context) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return MHD_start_daemon(MHD_USE_EPOLL, port, NULL, NULL, handler, context, MHD_OPTION_SOCK_ADDR, &address,
                            MHD_OPTION_CONNECTION_TIMEOUT, 30u, MHD_OPTION_END);
}

static inline int opp_mhd_descriptor(struct MHD_Daemon *daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

static inline uint16_t opp_mhd_port(struct MHD_Daemon *daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}
