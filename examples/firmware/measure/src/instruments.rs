//! Counting instructions and stack under QEMU, whose clock takes a nanosecond an instruction.

use core::arch::asm;
use core::ptr::with_exposed_provenance_mut as at;

/// The instructions that `work` takes, to within one tick of the board's timer.
pub fn instructions(work: impl FnOnce()) -> u32 {
    let before = timer::restart();
    work();
    timer::instructions_since(before)
}

/// The bytes of stack that `work` takes, if fewer than 2048: paints them, calls, and looks.
#[inline(always)]
pub fn stack(work: impl FnOnce()) -> usize {
    const PAINT: u32 = 0xC0DE_FACE;
    const DEPTH: usize = 2048;
    let top: usize;
    // SAFETY: this only reads the stack pointer.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) top);
    }
    // Plain loops, since a call would put its own frame on the paint.
    let mut address = top;
    while address > top - DEPTH {
        address -= 4;
        // SAFETY: RAM below the stack pointer is unused, and no interrupt is enabled.
        unsafe { at::<u32>(address).write_volatile(PAINT) };
    }
    work();
    // SAFETY: as above.
    while address < top && unsafe { at::<u32>(address).read_volatile() } == PAINT {
        address += 4;
    }
    top - address
}

#[cfg(target_arch = "arm")]
fn write(register: usize, value: u32) {
    // SAFETY: the callers name registers of their board's timer.
    unsafe { at::<u32>(register).write_volatile(value) }
}

#[cfg(target_arch = "arm")]
fn read(register: usize) -> u32 {
    // SAFETY: as for `write`.
    unsafe { at::<u32>(register).read_volatile() }
}

/// The MPS2's TIMER0 counts down at 25 MHz.
#[cfg(all(target_arch = "arm", target_abi = "eabihf"))]
mod timer {
    use super::{read, write};

    const CONTROL: usize = 0x4000_0000;
    const VALUE: usize = CONTROL + 4;
    const RELOAD: usize = CONTROL + 8;

    pub(super) fn restart() -> u32 {
        write(RELOAD, u32::MAX);
        write(VALUE, u32::MAX);
        write(CONTROL, 1);
        read(VALUE)
    }

    pub(super) fn instructions_since(before: u32) -> u32 {
        (before - read(VALUE)) * 40
    }
}

/// The nRF51's TIMER0 counts up at 16 MHz.
#[cfg(all(target_arch = "arm", target_abi = "eabi"))]
mod timer {
    use super::{read, write};

    const START: usize = 0x4000_8000;
    const CAPTURE: usize = START + 0x40;
    const BIT_MODE: usize = START + 0x508;
    const PRESCALER: usize = START + 0x510;
    const CAPTURED: usize = START + 0x540;

    fn now() -> u32 {
        write(CAPTURE, 1);
        read(CAPTURED)
    }

    pub(super) fn restart() -> u32 {
        write(BIT_MODE, 3);
        write(PRESCALER, 0);
        write(START, 1);
        now()
    }

    pub(super) fn instructions_since(before: u32) -> u32 {
        now().wrapping_sub(before) * 125 / 2
    }
}

#[cfg(target_arch = "riscv32")]
mod timer {
    pub(super) fn restart() -> u32 {
        let count;
        // SAFETY: this only reads the count of retired instructions.
        unsafe { core::arch::asm!("csrr {}, minstret", out(reg) count) };
        count
    }

    pub(super) fn instructions_since(before: u32) -> u32 {
        restart().wrapping_sub(before)
    }
}
