// Start-up and semihosting for QEMU's mps2-an386. On real hardware, your chip's SDK takes its place.

#include <stdint.h>

#include "board.h"

enum { WRITE_TEXT = 0x04, EXIT = 0x20, APPLICATION_EXIT = 0x20026 };

extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[];
int main(void);

static void call_host(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void print(const char *text) { call_host(WRITE_TEXT, text); }

// The compiler may call these two, and this board has no C library.
void *memcpy(void *to, const void *from, size_t bytes) {
    while (bytes--) ((volatile char *)to)[bytes] = ((const char *)from)[bytes];
    return to;
}

void *memset(void *to, int value, size_t bytes) {
    while (bytes--) ((volatile char *)to)[bytes] = (char)value;
    return to;
}

static void exit_with(int code) {
    const uint32_t reason[] = {APPLICATION_EXIT, (uint32_t)code};
    for (;;) call_host(EXIT, reason);
}

static void fault(void) { exit_with(101); }

void reset(void) {
#ifdef __ARM_FP
    *(volatile uint32_t *)0xE000ED88 |= 0xFu << 20; // CPACR: turns the FPU on
    __asm__ volatile("dsb; isb" ::: "memory");
#endif
    for (uint32_t *from = data_image, *to = data_start; to < data_end;) *to++ = *from++;
    for (uint32_t *word = bss_start; word < bss_end;) *word++ = 0;
    exit_with(main());
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {reset, fault, fault};
