#define SD_JOURNAL_SUPPRESS_LOCATION
#include <systemd/sd-bus.h>
#include <systemd/sd-daemon.h>
#include <systemd/sd-event.h>
#include <systemd/sd-journal.h>

// Swift cannot import the flexible array at the end of the event.
static inline const char *opp_inotify_name(const struct inotify_event *event) { return event->len ? event->name : ""; }
static inline int opp_child_status(const siginfo_t *child) { return child->si_status; }
