foreach(target Binary Cfi Format Json Log Rpc)
  string(TOLOWER fuzz_${target} name)
  add_executable(${name} EXCLUDE_FROM_ALL fuzz.cc)
  target_compile_definitions(${name} PRIVATE FUZZ_TARGET=${target})
  target_link_libraries(${name} PRIVATE enforce_log enforce_objects)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
# They share their source, which clang-tidy need read only once.
set_target_properties(fuzz_cfi fuzz_format fuzz_json fuzz_log fuzz_rpc PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
