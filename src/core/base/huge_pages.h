/** Huge pages for the tiles of large terrains. On small pages, a query at a random place waits about as long for the
 * page tables as for its samples. */
#ifndef KARST_CORE_BASE_HUGE_PAGES_H
#define KARST_CORE_BASE_HUGE_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/** Whether this system could put a block of this size on huge pages. */
bool karst_suits_huge_pages(size_t bytes);

/** For such a block, before it is first written. It is only advice, so a refusal changes nothing. */
void karst_advise_huge_pages(void *block, size_t bytes);

#endif
