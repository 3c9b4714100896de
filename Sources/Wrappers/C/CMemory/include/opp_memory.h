#pragma once

// Gives back the free heap, and unmaps the pages of each loaded segment that is never written.
void opp_release_memory(void);
