cmake_minimum_required(VERSION 3.21)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/cortex-m0.cmake)
project(console C)

find_program(GRAMLET gramlet REQUIRED)
set(GRAMMAR ${PROJECT_SOURCE_DIR}/../grammars/console.gram)
set(PARSER ${PROJECT_BINARY_DIR}/parser)

# List any grammar that it imports under DEPENDS too.
add_custom_command(
    OUTPUT ${PARSER}/console.h ${PARSER}/libconsole.a
    COMMAND ${GRAMLET} build ${GRAMMAR} -o ${PARSER} --lang c --target thumbv6m-none-eabi
    DEPENDS ${GRAMMAR} ${GRAMLET}
    VERBATIM)

add_executable(console main.c board.c ${PARSER}/console.h)
target_include_directories(console PRIVATE ${PARSER})
target_compile_options(console PRIVATE -std=c99 -Os -Wall -Wextra -Werror)
target_link_libraries(console PRIVATE ${PARSER}/libconsole.a)
target_link_options(console PRIVATE
    -T${PROJECT_SOURCE_DIR}/microbit.ld -nostartfiles --specs=nano.specs
    -Wl,--gc-sections,-z,noexecstack,--fatal-warnings)
