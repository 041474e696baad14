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
#define GRIDTIME_STATE_WORDS 80

// The bytes of an entry of the queue.
#define GRIDTIME_ENTRY_BYTES 16

// What a call came to. Errors are below zero, and later versions may add more.
typedef int32_t gridtime_status;

// A grid of unlock times, which may stay in flash.
typedef struct gridtime_map {
  // `rows` times `cols` values, row by row from the top.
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
} gridtime_answer;

// The answer has been written.
#define GRIDTIME_OK 0

// Walls part the start from the goal.
#define GRIDTIME_NO_ROUTE 1

// The search has more to do: call `gridtime_step`.
#define GRIDTIME_PENDING 2

// A pointer is null.
#define GRIDTIME_NULL_POINTER -1

// A pointer is not aligned for its type, or the workspace not as a `uint64_t` is.
#define GRIDTIME_MISALIGNED -2

// The cell type, the neighborhood or the objective is none of the constants here.
#define GRIDTIME_UNKNOWN_VALUE -3

// The map has no cells, or more than 2^30.
#define GRIDTIME_BAD_SIZE -4

// The start or the goal is outside the map.
#define GRIDTIME_OUTSIDE -5

// The start or the goal is on a wall.
#define GRIDTIME_ON_WALL -6

// The workspace has fewer bytes than `GRIDTIME_WORKSPACE_BYTES(rows, cols, 1)`.
#define GRIDTIME_WORKSPACE_TOO_SMALL -7

// The route has more cells than the buffer holds.
#define GRIDTIME_BUFFER_TOO_SMALL -8

// The map contradicted what it had said earlier in the search.
#define GRIDTIME_MAP_CHANGED -9

// The workspace holds no search: none was begun there, or it has been moved.
#define GRIDTIME_NOT_BEGUN -10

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
// is more to do. Give every step the same map, and begin again when that changes.
//
// # Safety
// The workspace has been given to `gridtime_begin`, or is all zero.
gridtime_status gridtime_step(const struct gridtime_map *map,
                              void *workspace,
                              size_t budget,
                              struct gridtime_answer *answer);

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

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#endif /* GRIDTIME_H */
