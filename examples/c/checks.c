// The library's tests: examples/c/run host examples/c/checks.c

#include "board.h"
#include "gridtime.h"

static int failures;

static void check(int holds, size_t line) {
    if (holds) return;
    print("checks.c fails at line ");
    print_number(line);
    print("\n");
    failures++;
}
#define CHECK(condition) check(condition, __LINE__)

static uint64_t workspace[GRIDTIME_WORKSPACE_WORDS(3, 3, 4)], elsewhere[GRIDTIME_WORKSPACE_WORDS(3, 3, 4)];
static gridtime_answer answer;
static gridtime_value least;

static const uint8_t WALL = 255, CELLS[] = {
    0, 255, 1,
    2, 255, 1,
    3,   4, 1,
};
static const gridtime_map MAP = {CELLS, 3, 3, GRIDTIME_U8, &WALL};
static const gridtime_query QUERY = {{0, 0}, {0, 2}, GRIDTIME_FOUR, GRIDTIME_MINIMAX};

// Both ways to the time must give the same status.
static gridtime_status solve(const gridtime_map *map, const gridtime_query *query) {
    gridtime_status status = gridtime_solve(map, query, workspace, sizeof workspace, &answer);
    CHECK(gridtime_least_time(map, query, &least) == status);
    return status;
}

// From the first cell to the last, the way round by the lower of two cells, and by the higher.
#define CHECK_TYPE(type, name, member, lowest, low, high, highest) do { \
        type cells[] = {lowest, high, low, lowest}; \
        gridtime_map map = {cells, 2, 2, name, NULL}; \
        gridtime_query query = {{0, 0}, {1, 1}, GRIDTIME_FOUR, GRIDTIME_MINIMAX}; \
        CHECK(solve(&map, &query) == GRIDTIME_OK && answer.time.member == low && least.member == low); \
        map.wall = &cells[2]; \
        CHECK(solve(&map, &query) == GRIDTIME_OK && answer.time.member == high); \
        map.wall = NULL, cells[0] = cells[3] = highest, query.objective = GRIDTIME_MAXIMIN; \
        CHECK(solve(&map, &query) == GRIDTIME_OK && answer.time.member == high && least.member == high); \
    } while (0)

static void every_cell_type_keeps_its_order(void) {
    CHECK_TYPE(uint8_t, GRIDTIME_U8, u8, 0, 127, 128, UINT8_MAX);
    CHECK_TYPE(uint16_t, GRIDTIME_U16, u16, 0, 300, 40000, UINT16_MAX);
    CHECK_TYPE(uint32_t, GRIDTIME_U32, u32, 0, 70000, UINT32_MAX - 1, UINT32_MAX);
    CHECK_TYPE(uint64_t, GRIDTIME_U64, u64, 0, UINT32_MAX, UINT64_MAX - 1, UINT64_MAX);
    CHECK_TYPE(int8_t, GRIDTIME_I8, i8, INT8_MIN, -1, 1, INT8_MAX);
    CHECK_TYPE(int16_t, GRIDTIME_I16, i16, INT16_MIN, -300, 2, INT16_MAX);
    CHECK_TYPE(int32_t, GRIDTIME_I32, i32, INT32_MIN, -70000, 0, INT32_MAX);
    CHECK_TYPE(int64_t, GRIDTIME_I64, i64, INT64_MIN, INT64_MIN + 1, 5, INT64_MAX);
    CHECK_TYPE(float, GRIDTIME_F32, f32, -__builtin_inff(), -2.5f, -0.5f, __builtin_inff());
    CHECK_TYPE(double, GRIDTIME_F64, f64, -1e300, -0.1, 0.1, __builtin_inf());
}

static void nan_is_a_wall_and_both_zeros_are_one(void) {
    float cells[] = {1, __builtin_nanf(""), 1}, zero = 0;
    gridtime_map map = {cells, 1, 3, GRIDTIME_F32, NULL};
    CHECK(solve(&map, &QUERY) == GRIDTIME_NO_ROUTE);
    cells[1] = -0.0f, map.wall = &zero;
    CHECK(solve(&map, &QUERY) == GRIDTIME_NO_ROUTE);
}

static void each_neighborhood_has_its_route(void) {
    gridtime_query query = QUERY;
    CHECK(solve(&MAP, &query) == GRIDTIME_OK && answer.time.u8 == 4 && answer.steps == 6);
    CHECK(answer.bottleneck.row == 2 && answer.bottleneck.col == 1);
    query.neighbors = GRIDTIME_EIGHT;
    CHECK(solve(&MAP, &query) == GRIDTIME_OK && answer.steps == 4);
    gridtime_map open = MAP;
    open.wall = NULL, query.neighbors = GRIDTIME_EIGHT_STRICT, query.goal.row = query.goal.col = 1;
    CHECK(solve(&open, &query) == GRIDTIME_OK && answer.steps == 1);
    query.goal.row = 2;
    CHECK(solve(&MAP, &query) == GRIDTIME_OK && answer.steps == 3);
}

static void a_short_buffer_is_not_overrun(void) {
    gridtime_pos cells[7] = {{0, 0}};
    size_t count = 0;
    CHECK(solve(&MAP, &QUERY) == GRIDTIME_OK);
    CHECK(gridtime_route(&MAP, workspace, cells, 6, &count) == GRIDTIME_BUFFER_TOO_SMALL);
    CHECK(count == 7 && cells[5].col == 2 && cells[6].col == 0);
    CHECK(gridtime_route(&MAP, workspace, cells, 7, &count) == GRIDTIME_OK && cells[6].col == 2);
    CHECK(gridtime_waypoints(&MAP, workspace, cells, 7, &count) == GRIDTIME_OK && count == 4);
    CHECK(cells[1].row == 2 && cells[1].col == 0 && cells[2].row == 2 && cells[2].col == 2);
    CHECK(gridtime_route(&MAP, workspace, NULL, 7, &count) == GRIDTIME_NULL_POINTER);
    CHECK(gridtime_route(&MAP, workspace, cells, 7, NULL) == GRIDTIME_NULL_POINTER);
}

static void a_workspace_is_checked(void) {
    size_t bytes = GRIDTIME_WORKSPACE_BYTES(3, 3, 1), count;
    gridtime_pos cell;
    CHECK(gridtime_step(&MAP, elsewhere, 1, &answer) == GRIDTIME_NOT_BEGUN);
    ((uint8_t *)workspace)[bytes] = 0xA5;
    CHECK(gridtime_solve(&MAP, &QUERY, workspace, bytes, &answer) == GRIDTIME_OK && answer.steps == 6);
    CHECK(((uint8_t *)workspace)[bytes] == 0xA5);
    for (size_t fewer = 0; fewer < bytes; fewer++)
        CHECK(gridtime_begin(&MAP, &QUERY, workspace, fewer) == GRIDTIME_WORKSPACE_TOO_SMALL);
    CHECK(gridtime_route(&MAP, workspace, &cell, 1, &count) == GRIDTIME_NOT_BEGUN);
    CHECK(gridtime_begin(&MAP, &QUERY, (char *)workspace + 1, bytes) == GRIDTIME_MISALIGNED);
    CHECK(gridtime_begin(&MAP, &QUERY, NULL, bytes) == GRIDTIME_NULL_POINTER);

    CHECK(gridtime_begin(&MAP, &QUERY, workspace, bytes) == GRIDTIME_PENDING);
    CHECK(gridtime_step(&MAP, workspace, 1, &answer) == GRIDTIME_PENDING);
    CHECK(gridtime_route(&MAP, workspace, &cell, 1, &count) == GRIDTIME_PENDING);
    CHECK(gridtime_step(&MAP, workspace, 1, NULL) == GRIDTIME_NULL_POINTER);
    for (size_t word = 0; word < sizeof workspace / 8; word++) elsewhere[word] = workspace[word];
    CHECK(gridtime_step(&MAP, elsewhere, 1, &answer) == GRIDTIME_NOT_BEGUN);
    gridtime_map other = MAP;
    other.rows = 2;
    CHECK(gridtime_step(&other, workspace, 1, &answer) == GRIDTIME_MAP_CHANGED);
}

#define CHECK_SPOILED(change, status) do { \
        gridtime_map map = MAP; \
        gridtime_query query = QUERY; \
        change; \
        CHECK(solve(&map, &query) == status); \
    } while (0)

static void a_bad_map_or_query_has_its_code(void) {
    CHECK(solve(NULL, &QUERY) == GRIDTIME_NULL_POINTER && solve(&MAP, NULL) == GRIDTIME_NULL_POINTER);
    CHECK(gridtime_least_time(&MAP, &QUERY, NULL) == GRIDTIME_NULL_POINTER);
    CHECK_SPOILED(map.cells = NULL, GRIDTIME_NULL_POINTER);
    CHECK_SPOILED((map.cells = (char *)elsewhere + 1, map.wall = NULL, map.cell_type = GRIDTIME_U16), GRIDTIME_MISALIGNED);
    CHECK_SPOILED(map.cell_type = 0, GRIDTIME_UNKNOWN_VALUE);
    CHECK_SPOILED(query.neighbors = 3, GRIDTIME_UNKNOWN_VALUE);
    CHECK_SPOILED(query.objective = 2, GRIDTIME_UNKNOWN_VALUE);
    CHECK_SPOILED(map.rows = 0, GRIDTIME_BAD_SIZE);
    CHECK_SPOILED(map.rows = map.cols = 65536, GRIDTIME_BAD_SIZE);
    CHECK_SPOILED(query.goal.row = UINT32_MAX, GRIDTIME_OUTSIDE);
    CHECK_SPOILED(query.start.col = 1, GRIDTIME_ON_WALL);
}

// Reads CELLS, and fails once `context` has counted down to 0.
static gridtime_status read_cell(void *context, gridtime_pos pos, gridtime_value *time) {
    int *reads_left = context;
    CHECK(*reads_left >= 0 && pos.row < 3 && pos.col < 3);
    time->u8 = CELLS[3 * pos.row + pos.col];
    return (*reads_left)-- == 0 ? -77 : time->u8 == WALL ? GRIDTIME_ON_WALL : GRIDTIME_OK;
}

static void a_reader_gives_the_same_answer_or_its_failure(void) {
    int reads_left = 9999;
    gridtime_reader reader = {read_cell, &reads_left};
    gridtime_map map = {&reader, 3, 3, GRIDTIME_U8 | GRIDTIME_READER, NULL};
    CHECK(gridtime_solve(&map, &QUERY, workspace, sizeof workspace, &answer) == GRIDTIME_OK);
    CHECK(answer.time.u8 == 4 && answer.steps == 6);
    for (int reads = 9999 - reads_left; reads-- > 0;) {
        reads_left = reads;
        CHECK(gridtime_solve(&map, &QUERY, workspace, sizeof workspace, &answer) == GRIDTIME_READ_FAILED);
        CHECK(gridtime_step(&map, workspace, 1, &answer) == GRIDTIME_NOT_BEGUN);
    }
    reads_left = 4;
    CHECK(gridtime_least_time(&map, &QUERY, &least) == GRIDTIME_READ_FAILED);
    reader.read = NULL;
    CHECK(solve(&map, &QUERY) == GRIDTIME_NULL_POINTER);
}

static void a_kept_route_is_checked_by_its_own_rules(void) {
    uint8_t cells[] = {0, 9, 9, 9, 1, 9, 9, 9, 0};
    gridtime_map map = {cells, 3, 3, GRIDTIME_U8, NULL};
    gridtime_query query = {{0, 0}, {2, 2}, GRIDTIME_EIGHT, GRIDTIME_MINIMAX};
    gridtime_pos kept[3];
    size_t count, reached;
    CHECK(solve(&map, &query) == GRIDTIME_OK);
    CHECK(gridtime_waypoints(&map, workspace, kept, 3, &count) == GRIDTIME_OK && count == 2);
    CHECK(gridtime_check_route(&map, &answer, kept, 2, &reached) == GRIDTIME_OK && reached == 2);
    cells[4] = 2;
    CHECK(gridtime_check_route(&map, &answer, kept, 2, &reached) == GRIDTIME_BLOCKED && reached == 1);
    cells[4] = 1, answer.query.neighbors = GRIDTIME_EIGHT_STRICT;
    CHECK(gridtime_check_route(&map, &answer, kept, 2, &reached) == GRIDTIME_BLOCKED && reached == 1);
    answer.query.objective = GRIDTIME_MAXIMIN;
    CHECK(gridtime_check_route(&map, &answer, kept, 2, &reached) == GRIDTIME_BLOCKED && reached == 0);
    CHECK(gridtime_check_route(&map, &answer, NULL, 2, &reached) == GRIDTIME_NULL_POINTER);
}

// A wall down column 15, with a door of 9 cells of 50 mm.
static gridtime_status read_rooms(void *context, gridtime_pos pos, gridtime_value *time) {
    (void)context, (void)time;
    return pos.col == 15 && (pos.row < 6 || pos.row > 14) ? GRIDTIME_ON_WALL : GRIDTIME_OK;
}

static void a_robot_leaves_its_corner_and_passes_only_a_door_that_it_fits(void) {
    static uint64_t memory[GRIDTIME_FREE_SPACE_WORDS(21, 33)], large[GRIDTIME_WORKSPACE_WORDS(21, 33, 16)];
    static const gridtime_reader READER = {read_rooms, NULL};
    static const gridtime_map FLOOR = {&READER, 21, 33, GRIDTIME_F32 | GRIDTIME_READER, NULL};
    static const gridtime_query TRIP = {{0, 0}, {16, 25}, GRIDTIME_EIGHT_STRICT, GRIDTIME_MINIMAX};
    gridtime_map space;
    gridtime_pos legs[9];
    size_t count, turns, reached;
#define PLAN(radius, start) (CHECK(gridtime_free_space(&FLOOR, radius, 50, start, memory, sizeof memory, &space) == GRIDTIME_OK), \
                             gridtime_solve(&space, &TRIP, large, sizeof large, &answer))
    CHECK(PLAN(225, NULL) == GRIDTIME_ON_WALL);
    CHECK(PLAN(225, &TRIP.start) == GRIDTIME_OK && answer.time.f32 == 0);
    CHECK(gridtime_waypoints(&space, large, legs, 0, &turns) == GRIDTIME_BUFFER_TOO_SMALL);
    CHECK(gridtime_any_angle_waypoints(&space, large, legs, 9, &count) == GRIDTIME_OK && count <= turns);
    CHECK(legs[0].col == 0 && legs[count - 1].col == 25);
    CHECK(gridtime_check_route(&space, &answer, legs, count, &reached) == GRIDTIME_OK);
    CHECK(gridtime_free_space(&FLOOR, 226, 50, &TRIP.start, memory, sizeof memory, &space) == GRIDTIME_OK);
    CHECK(gridtime_check_route(&space, &answer, legs, count, &reached) == GRIDTIME_BLOCKED);
    CHECK(reached > 0 && legs[reached - 1].col < 15);
    CHECK(gridtime_free_space(&FLOOR, 225, 50, NULL, memory, sizeof memory - 8, &space) == GRIDTIME_BUFFER_TOO_SMALL);
}

int main(void) {
    a_reader_gives_the_same_answer_or_its_failure();
    a_kept_route_is_checked_by_its_own_rules();
    a_robot_leaves_its_corner_and_passes_only_a_door_that_it_fits();
    every_cell_type_keeps_its_order();
    nan_is_a_wall_and_both_zeros_are_one();
    each_neighborhood_has_its_route();
    a_short_buffer_is_not_overrun();
    a_workspace_is_checked();
    a_bad_map_or_query_has_its_code();
    if (failures == 0) print("All checks hold\n");
    return failures != 0;
}
