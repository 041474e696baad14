// Written by gridtime. To solve it, with `static uint64_t workspace[MAP_WORKSPACE_WORDS]`:
//     gridtime_solve(&MAP, &MAP_QUERY, workspace, sizeof workspace, &answer)

#ifndef GRIDTIME_MAP_H
#define GRIDTIME_MAP_H

#include "gridtime.h"

// The unlock times, in which `255` is a wall.
static const uint8_t MAP_CELLS[] = {
    1, 1, 2, 2, 3, 5, 6, 4, 2, 1, 1, 1,
    1, 255, 255, 255, 2, 255, 255, 255, 3, 255, 255, 1,
    2, 2, 3, 4, 2, 4, 7, 6, 4, 3, 2, 2,
    2, 255, 255, 255, 3, 255, 255, 255, 8, 255, 255, 5,
    4, 6, 8, 6, 3, 3, 4, 5, 9, 7, 6, 7,
    3, 255, 255, 255, 6, 255, 255, 4, 255, 255, 255, 6,
    2, 3, 5, 8, 9, 7, 5, 3, 2, 2, 3, 2,
    1, 2, 3, 255, 255, 255, 6, 4, 2, 1, 1, 1,
};
static const uint8_t MAP_WALL = 255;
static const gridtime_map MAP = {MAP_CELLS, 8, 12, GRIDTIME_U8, &MAP_WALL};

// The start, the goal, the neighborhood and the objective.
static const gridtime_query MAP_QUERY = {{0, 0}, {7, 11}, GRIDTIME_FOUR, GRIDTIME_MINIMAX};

// A workspace that fits `MAP`. `gridtime_least_time` needs none. Beside the search's own state, it
// takes 24 bytes of RAM for its marks and 1024 for its queue of 64 entries.
#define MAP_WORKSPACE_WORDS GRIDTIME_WORKSPACE_WORDS(8, 12, 64)

#endif
