#include "core/base/huge_pages.h"

#if defined(__linux__) && defined(__LP64__)
#include <stdint.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

bool karst_suits_huge_pages(size_t bytes) {
    return bytes / HUGE_PAGE >= 2;
}

void karst_advise_huge_pages(void *block, size_t bytes) {
    const size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    (void)madvise((char *)block + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}
#else
bool karst_suits_huge_pages(size_t bytes) {
    (void)bytes;
    return false;
}

void karst_advise_huge_pages(void *block, size_t bytes) {
    (void)block;
    (void)bytes;
}
#endif
