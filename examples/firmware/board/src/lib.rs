//! Start-up and exit for the three emulated boards. On real hardware, your chip's
//! support crate takes this crate's place.

#![no_std]

#[cfg(target_arch = "arm")]
use {cortex_m as _, cortex_m_rt as _};
#[cfg(target_arch = "riscv32")]
use {riscv as _, riscv_rt as _};

/// Ends the emulation with this exit code.
pub fn exit(code: i32) -> ! {
    semihosting::process::exit(code)
}

/// Makes `$main`, which returns an exit code, the program.
#[macro_export]
macro_rules! main {
    ($main:path) => {
        // Both runtimes jump to the symbol `main` once RAM is ready.
        #[unsafe(export_name = "main")]
        extern "C" fn start() -> ! {
            $crate::exit($main())
        }
    };
}
