// Preloaded into a program, it takes the time from the file CLOCK_FILE, as 64 bits of seconds. The wall clock stands still
// until that changes, and the monotonic one jumps with it, so that a change is no suspend. CLOCK_BOOTTIME and timers stay
// real, so that retries take their usual time, which they do not under libfaketime.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static const volatile int64_t *now;

__attribute__((constructor)) static void map_clock(void) {
    int file = open(getenv("CLOCK_FILE"), O_RDONLY);
    now = mmap(NULL, sizeof *now, PROT_READ, MAP_SHARED, file, 0);
    if (now == MAP_FAILED) abort();
    close(file);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    int result = (int)syscall(SYS_clock_gettime, clock, time);
    if (now && clock == CLOCK_REALTIME) *time = (struct timespec){.tv_sec = *now};
    if (now && clock == CLOCK_MONOTONIC) time->tv_sec += *now;
    return result;
}
