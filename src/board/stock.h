/* `place: any ?`: an entry of the stock that never runs out, and so need not be used up. */
#ifndef GR_BOARD_STOCK_H
#define GR_BOARD_STOCK_H

#include <gridray/play.h>

#include "board/board.h"

static inline bool gr_is_unlimited(const gr_stock *stock) {
    return stock->count == GRIDRAY_UNLIMITED;
}

/* The pieces that the rule all-used still wants placed. */
static inline uint64_t gr_stock_owed(const gr_rules *rules) {
    uint64_t owed = 0;
    for (size_t i = 0; rules->all_used && i < rules->stock_kinds; i++)
        owed += gr_is_unlimited(&rules->stock[i]) ? 0 : rules->stock[i].count;
    return owed;
}

#endif
