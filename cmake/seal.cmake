# cmake -DRUSTC=... -DINPUT=libwerscore.a -DOUTPUT=... -P seal.cmake
#
# Link-time optimisation hides all of Rust's standard library but three symbols, which would clash
# with those of any other Rust static library in the same program. This renames or hides them. It
# also drops the bitcode, which a linker from another LLVM cannot read.

# Make's job server is closed to a script, and rustc would warn of that.
unset(ENV{MAKEFLAGS})
unset(ENV{MFLAGS})
execute_process(COMMAND "${RUSTC}" --print target-libdir
    OUTPUT_VARIABLE libdir OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_program(objcopy NAMES rust-objcopy llvm-objcopy HINTS "${libdir}/../bin" REQUIRED)
# It needs the toolchain's own LLVM library, and has no search path that leads there.
set(ENV{LD_LIBRARY_PATH} "${libdir}/../../..")
set(ENV{DYLD_FALLBACK_LIBRARY_PATH} "${libdir}/../../..")

set(edits --wildcard "--localize-symbol=*EMPTY_PANIC*" "--localize-symbol=*ARGV_INIT_ARRAY*"
    "--remove-section=.llvm[bc][cm]*" "--remove-section=__LLVM,*")
# The prefixes are ELF's, its unwinding tables' and Mach-O's.
foreach(prefix "" DW.ref. _)
    list(APPEND edits "--redefine-sym=${prefix}rust_eh_personality=${prefix}werscore_eh_personality")
endforeach()

execute_process(COMMAND "${objcopy}" ${edits} "${INPUT}" "${OUTPUT}.new" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${OUTPUT}.new" "${OUTPUT}"
    COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${OUTPUT}.new")
