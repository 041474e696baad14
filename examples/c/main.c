// gridtime from C. To use your own map: gridtime convert FILE -o examples/c/map.h

#include "board.h"
#include "map.h"

enum { MOST_CELLS = 4096 };

static uint64_t workspace[MAP_WORKSPACE_WORDS];
static gridtime_pos cells[MOST_CELLS];

static void print_cells(const char *title, const gridtime_pos *first, size_t count) {
    print(title);
    for (const gridtime_pos *cell = first; cell < first + count; cell++) {
        print(" ");
        print_number(cell->row);
        print(",");
        print_number(cell->col);
    }
    print("\n");
}

static gridtime_status plan(void) {
    // gridtime_solve does all this in one call. Here each tick of a control loop does a bounded slice.
    gridtime_answer answer;
    size_t ticks = 0, count;
    gridtime_status status = gridtime_begin(&MAP, &MAP_QUERY, workspace, sizeof workspace);
    for (; status == GRIDTIME_PENDING; ticks++) status = gridtime_step(&MAP, workspace, 64, &answer);
    if (status != GRIDTIME_OK) return status;

    print("Solved in ");
    print_number(ticks);
    print(" ticks\n");
    if (MAP.cell_type == GRIDTIME_U8) {
        print("Time ");
        print_number(answer.time.u8);
        print("\n");
    }
    print_cells("Bottleneck", &answer.bottleneck, 1);

    status = gridtime_route(&MAP, workspace, cells, MOST_CELLS, &count);
    if (status != GRIDTIME_OK) return status;
    print_cells("Route", cells, count);

    status = gridtime_waypoints(&MAP, workspace, cells, MOST_CELLS, &count);
    if (status == GRIDTIME_OK) print_cells("Waypoints", cells, count);
    return status;
}

int main(void) {
    gridtime_status status = plan();
    if (status == GRIDTIME_NO_ROUTE) print("Walls separate the start from the goal\n");
    if (status >= 0) return 0;
    print("Error -");
    print_number((size_t)-status);
    print(": see gridtime.h\n");
    return 1;
}
