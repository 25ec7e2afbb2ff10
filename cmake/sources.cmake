# The library's sources, with the back ends that suit the target.

set(sources "")
macro(add_sources folder)
  foreach(name ${ARGN})
    list(APPEND sources src/${folder}/${name}.cc)
  endforeach()
endmacro()

add_sources(format format user_code value)
add_sources(trace frame_cache frame_text stack_trace startup trace_data)
add_sources(core backtrace_mode chain classes context details error error_data fail message
            other_classes reserve
            site standard what)
add_sources(report crash_handler foreign_traces frames report source)
add_sources(boundary absl_status c_api canonical json_reader json_syntax json_writer natural
            rpc_status wire)
add_sources(vendor arrayfire_codes cuda_codes cuda_library_codes describe device_failure
            device_registry device_request onnxruntime_codes to_onnxruntime)
add_sources(paddle fail summary)
add_sources(trace/symbols binary demangle elf_file module_symbols symbol_table symbolizer)
add_sources(trace/modules elf)
add_sources(trace/unwind cfi runtime)
add_sources(platform/posix crash fork large_stack process)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_sources(platform/x86_64 call_on_stack)
  add_sources(trace/unwind cached)
else()
  add_sources(platform/posix call_on_stack)
  add_sources(trace/unwind uncached)
endif()

if(has_libdw)
  add_sources(trace/symbols die dwarf libdw)
else()
  add_sources(trace/symbols no_debug_info)
endif()
