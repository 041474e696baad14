// All that the programs here need of a board: host.c and cortex-m4.c each give it.
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

void print(const char *text);

static inline void print_number(size_t number) {
    char digits[24];
    char *first = digits + sizeof digits - 1;
    *first = '\0';
    do {
        *--first = (char)('0' + number % 10);
    } while (number /= 10);
    print(first);
}

#endif
