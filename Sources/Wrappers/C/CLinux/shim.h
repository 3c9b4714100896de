// Linux calls that Swift's Glibc module leaves out.
#include <iconv.h>
#include <malloc.h>
#include <stddef.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/timerfd.h>

extern int memfd_create(const char *name, unsigned int flags);
extern int pipe2(int ends[2], int flags);
extern int wcwidth(__WCHAR_TYPE__ character);

static inline int opp_signal_when_parent_dies(int number) { return prctl(PR_SET_PDEATHSIG, number); }
