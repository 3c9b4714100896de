// The system's resolver, for the two kinds of record that find a mail server.
#include <arpa/inet.h>
#include <resolv.h>
#include <string.h>

typedef void (*opp_dns_found)(void *context, int priority, int port, const char *target);

// `server` is an IPv4 address to ask in place of the system's, or NULL.
static inline void opp_dns_query(const char *name, int is_srv, const char *server, int port, opp_dns_found found,
                                 void *context) {
    struct __res_state state;
    unsigned char reply[8192];
    ns_msg message;
    memset(&state, 0, sizeof state);
    if (res_ninit(&state) != 0) return;
    state.retrans = 3;
    state.retry = 1;
    if (server) {
        state.nscount = 1;
        state.nsaddr_list[0] = (struct sockaddr_in){AF_INET, htons(port), {inet_addr(server)}, {0}};
    }
    int type = is_srv ? ns_t_srv : ns_t_mx, skip = is_srv ? 6 : 2;
    int size = res_nquery(&state, name, ns_c_in, type, reply, sizeof reply);
    res_nclose(&state);
    if (size < 0 || size > (int)sizeof reply || ns_initparse(reply, size, &message) != 0) return;
    for (int index = 0; index < ns_msg_count(message, ns_s_an); index++) {
        ns_rr record;
        char target[NS_MAXDNAME];
        if (ns_parserr(&message, ns_s_an, index, &record) != 0 || record.type != type || record.rdlength <= skip) continue;
        if (dn_expand(reply, reply + size, record.rdata + skip, target, sizeof target) < 0) continue;
        found(context, ns_get16(record.rdata), is_srv ? ns_get16(record.rdata + 4) : 0, target);
    }
}
