# Defines the target `onnxruntime`, for tests and benchmarks, if it is under ONNXRUNTIME_ROOT or installed.

find_library(ONNXRUNTIME_LIBRARY onnxruntime HINTS ${ONNXRUNTIME_ROOT}/lib)
find_path(ONNXRUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h HINTS ${ONNXRUNTIME_ROOT}/include
          PATH_SUFFIXES onnxruntime onnxruntime/core/session)
if(ONNXRUNTIME_LIBRARY AND ONNXRUNTIME_INCLUDE_DIR)
  add_library(onnxruntime INTERFACE IMPORTED)
  target_link_libraries(onnxruntime INTERFACE ${ONNXRUNTIME_LIBRARY})
  target_include_directories(onnxruntime INTERFACE ${ONNXRUNTIME_INCLUDE_DIR})
  # It may need a newer C++ runtime, which then lies beside it.
  get_filename_component(onnxruntime_dir ${ONNXRUNTIME_LIBRARY} DIRECTORY)
  target_link_directories(onnxruntime INTERFACE ${onnxruntime_dir})
endif()
