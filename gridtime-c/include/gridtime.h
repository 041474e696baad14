/* gridtime for C99 and C++. Generated from the Rust source by cbindgen: do not edit. */

#ifndef GRIDTIME_H
#define GRIDTIME_H

#include <stddef.h>
#include <stdint.h>

// The bytes of workspace for a map of this size and a queue of this many entries. Any queue from 1 up
// gives the right answer; one that fills only costs time.
#define GRIDTIME_WORKSPACE_BYTES(rows, cols, queue) \
  (GRIDTIME_STATE_WORDS * sizeof(size_t) + (size_t)(queue) * GRIDTIME_ENTRY_BYTES + ((size_t)(rows) * (size_t)(cols) + 3) / 4)

// The same as the length of an array of uint64_t, which has the alignment that a workspace needs.
#define GRIDTIME_WORKSPACE_WORDS(rows, cols, queue) ((GRIDTIME_WORKSPACE_BYTES(rows, cols, queue) + 7) / 8)

// The length of the array of uint64_t that gridtime_free_space needs for a map of this size.
#define GRIDTIME_FREE_SPACE_WORDS(rows, cols) \
  ((GRIDTIME_SPACE_WORDS * sizeof(size_t) + ((size_t)(rows) + 1) * (((size_t)(cols) + 31) / 32) * 4 + 7) / 8)

// A free space's own share of its memory, in units of `size_t`.
#define GRIDTIME_SPACE_WORDS 8

// Cells of `uint8_t`.
#define GRIDTIME_U8 1

// Cells of `uint16_t`.
#define GRIDTIME_U16 2

// Cells of `uint32_t`.
#define GRIDTIME_U32 3

// Cells of `uint64_t`.
#define GRIDTIME_U64 4

// Cells of `int8_t`.
#define GRIDTIME_I8 5

// Cells of `int16_t`.
#define GRIDTIME_I16 6

// Cells of `int32_t`.
#define GRIDTIME_I32 7

// Cells of `int64_t`.
#define GRIDTIME_I64 8

// Cells of `float`. NaN is a wall.
#define GRIDTIME_F32 9

// Cells of `double`, if that has 64 bits. NaN is a wall.
#define GRIDTIME_F64 10

// Added to a cell type, as in `GRIDTIME_U8 | GRIDTIME_READER`: the map's `cells` is a `gridtime_reader`.
#define GRIDTIME_READER 256

// Cells that share a side are one step apart.
#define GRIDTIME_FOUR 0

// So are cells that share a corner.
#define GRIDTIME_EIGHT 1

// As `GRIDTIME_EIGHT`, but a diagonal step needs both cells beside it unlocked.
#define GRIDTIME_EIGHT_STRICT 2

// The least time such that the cells at or below it join the ends.
#define GRIDTIME_MINIMAX 0

// The greatest time such that the cells at or above it join the ends.
#define GRIDTIME_MAXIMIN 1

// A search's own share of a workspace, in units of `size_t`.
#define GRIDTIME_STATE_WORDS 96

// The most bytes that an entry of the queue takes.
#define GRIDTIME_ENTRY_BYTES 16

// What a call came to. Errors are below zero, and later versions may add more.
typedef int32_t gridtime_status;

// A grid of unlock times, which may stay in flash.
typedef struct gridtime_map {
  // `rows` times `cols` values, row by row from the top; or a `gridtime_reader`.
  const void *cells;
  // The number of rows.
  uint32_t rows;
  // The number of columns.
  uint32_t cols;
  // `GRIDTIME_U8`, or another of the ten.
  uint32_t cell_type;
  // A value of that type which stands for a wall, or null if none does.
  const void *wall;
} gridtime_map;

// A cell, counted from 0 at the top left.
typedef struct gridtime_pos {
  // Rows below the top one.
  uint32_t row;
  // Columns right of the left one.
  uint32_t col;
} gridtime_pos;

// The ends and the rules of a search.
typedef struct gridtime_query {
  // Where the route begins.
  struct gridtime_pos start;
  // Where it ends.
  struct gridtime_pos goal;
  // `GRIDTIME_FOUR`, `GRIDTIME_EIGHT` or `GRIDTIME_EIGHT_STRICT`.
  uint32_t neighbors;
  // `GRIDTIME_MINIMAX` or `GRIDTIME_MAXIMIN`.
  uint32_t objective;
} gridtime_query;

// A time. Read the member that the map's cell type names.
typedef union gridtime_value {
  uint8_t u8;
  uint16_t u16;
  uint32_t u32;
  uint64_t u64;
  int8_t i8;
  int16_t i16;
  int32_t i32;
  int64_t i64;
  float f32;
  double f64;
} gridtime_value;

// What a search found.
typedef struct gridtime_answer {
  // The least time at which unlocked cells join the start to the goal.
  union gridtime_value time;
  // The route's first cell that unlocks at that time. It may be beside a strict diagonal step.
  struct gridtime_pos bottleneck;
  // The route's steps: one fewer than its cells.
  size_t steps;
  // What was asked, so that `gridtime_check_route` goes by the same rules.
  struct gridtime_query query;
} gridtime_answer;

// Reads the cells of a map that is in SPI flash, on a card, packed or computed.
typedef struct gridtime_reader {
  // Writes the time of the cell, which is within the map, and returns `GRIDTIME_OK`; or returns
  // `GRIDTIME_ON_WALL` for a wall. Anything else is a failure. It may be asked for a cell many times.
  gridtime_status (*read)(void *context, struct gridtime_pos pos, union gridtime_value *time);
  // Yours, for `read`.
  void *context;
} gridtime_reader;

// The answer has been written.
#define GRIDTIME_OK 0

// Walls separate the start from the goal.
#define GRIDTIME_NO_ROUTE 1

// The search has more to do: call `gridtime_step`.
#define GRIDTIME_PENDING 2

// A kept route is no longer open.
#define GRIDTIME_BLOCKED 3

// A pointer is null.
#define GRIDTIME_NULL_POINTER -1

// A pointer is not aligned for its type, or the workspace not as a `uint64_t` is.
#define GRIDTIME_MISALIGNED -2

// The cell type, the neighborhood or the objective is none of the constants here, or the library was
// built without that cell type.
#define GRIDTIME_UNKNOWN_VALUE -3

// The map has no cells, or more than 2^30.
#define GRIDTIME_BAD_SIZE -4

// The start or the goal is outside the map.
#define GRIDTIME_OUTSIDE -5

// The start or the goal is on a wall.
#define GRIDTIME_ON_WALL -6

// The workspace has fewer bytes than `GRIDTIME_WORKSPACE_BYTES(rows, cols, 1)`.
#define GRIDTIME_WORKSPACE_TOO_SMALL -7

// The route has more cells than the buffer holds, or the memory for a free space is too small.
#define GRIDTIME_BUFFER_TOO_SMALL -8

// The map contradicted what it had said earlier in the search.
#define GRIDTIME_MAP_CHANGED -9

// The workspace holds no search: none was begun there, or it has been moved.
#define GRIDTIME_NOT_BEGUN -10

// A map's reader failed. A search that met this must be begun again.
#define GRIDTIME_READ_FAILED -11

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The least time alone. It needs no workspace.
//
// # Safety
// Here and below, a pointer is null or leads to as much memory as is claimed, and nothing else uses
// that memory during the call. Null and misaligned pointers give error codes.
gridtime_status gridtime_least_time(const struct gridtime_map *map,
                                    const struct gridtime_query *query,
                                    union gridtime_value *time);

// The least time, the bottleneck and a shortest route, which stays in the workspace for
// `gridtime_route`. It is `gridtime_begin`, and steps until there is an answer.
//
// # Safety
// As for `gridtime_begin`.
gridtime_status gridtime_solve(const struct gridtime_map *map,
                               const struct gridtime_query *query,
                               void *workspace,
                               size_t workspace_bytes,
                               struct gridtime_answer *answer);

// Sets up a search in the workspace, in constant time, and gives `GRIDTIME_PENDING`. Whatever the
// map's marks leave of the workspace becomes the queue.
//
// # Safety
// The workspace is aligned as a `uint64_t` is. Leave it where it is, and unchanged, for as long as the
// search or its route is wanted.
gridtime_status gridtime_begin(const struct gridtime_map *map,
                               const struct gridtime_query *query,
                               void *workspace,
                               size_t workspace_bytes);

// Does at most `budget` units of work, each about one cell's, and gives `GRIDTIME_PENDING` if there
// is more to do. The step that gives the answer also reads each cell of the route.
// Give every step the same map, and begin again when that changes.
//
// # Safety
// The workspace has been given to `gridtime_begin`, or is all zero.
gridtime_status gridtime_step(const struct gridtime_map *map,
                              void *workspace,
                              size_t budget,
                              struct gridtime_answer *answer);

// Finds where a round robot fits among the walls of `floor` and within its border, at a bit a cell, and
// makes `space` a map on which those cells unlock at 0 and all others are walls. `radius` and
// `cell_side` are in one unit, such as millimeters. Search it with `GRIDTIME_EIGHT_STRICT` or
// `GRIDTIME_FOUR`, and make it again when the walls change.
//
// If `start` is not null and too tight, the way out from there is opened, by steps that each gain room.
// If there is none, a search from it gives `GRIDTIME_ON_WALL`.
//
// # Safety
// `memory` is an array of `GRIDTIME_FREE_SPACE_WORDS(rows, cols)` that `floor` does not use. Leave it
// where it is, and unchanged, for as long as `space` is wanted.
gridtime_status gridtime_free_space(const struct gridtime_map *floor,
                                    uint16_t radius,
                                    uint16_t cell_side,
                                    const struct gridtime_pos *start,
                                    void *memory,
                                    size_t memory_bytes,
                                    struct gridtime_map *space);

// Copies a finished search's route, from the start to the goal, into `cells`, and sets `count`. If
// that is over `capacity`, the first cells are copied and the status is `GRIDTIME_BUFFER_TOO_SMALL`.
//
// # Safety
// As for `gridtime_step`.
gridtime_status gridtime_route(const struct gridtime_map *map,
                               void *workspace,
                               struct gridtime_pos *cells,
                               size_t capacity,
                               size_t *count);

// As `gridtime_route`, but only the start, the cells at which the route turns, and the goal.
//
// # Safety
// As for `gridtime_step`.
gridtime_status gridtime_waypoints(const struct gridtime_map *map,
                                   void *workspace,
                                   struct gridtime_pos *cells,
                                   size_t capacity,
                                   size_t *count);

// As `gridtime_route`, but only the ends of straight legs at any angle. At every point of a leg, the
// cell centers round that point are unlocked at the route's time.
//
// # Safety
// As for `gridtime_step`.
gridtime_status gridtime_any_angle_waypoints(const struct gridtime_map *map,
                                             void *workspace,
                                             struct gridtime_pos *cells,
                                             size_t capacity,
                                             size_t *count);

// Whether a route that you have kept is still open on a changed map, at the time and by the rules of its
// `answer`. `cells` are its cells or its waypoints of either kind, from any of them on. It needs no
// workspace.
//
// Sets `reached` to how many of them can be driven to, and gives `GRIDTIME_BLOCKED` unless that is all.
//
// # Safety
// `answer` was written by a search on a map of the same cell type.
gridtime_status gridtime_check_route(const struct gridtime_map *map,
                                     const struct gridtime_answer *answer,
                                     const struct gridtime_pos *cells,
                                     size_t count,
                                     size_t *reached);

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#endif /* GRIDTIME_H */
