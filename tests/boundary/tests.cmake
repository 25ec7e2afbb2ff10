enforce_test(boundary SOURCES boundary/absl_status_test.cc boundary/c_api_test.cc boundary/json_test.cc
  boundary/other_classes_test.cc boundary/return_test.cc boundary/round_trip_test.cc boundary/wire_test.cc
  LIBRARIES enforce::absl_status)

if(MSVC)
  enforce_skipped_test(no_rtti "with Microsoft's ABI, an exception's class needs RTTI")
elseif(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,]*undefined")
  enforce_skipped_test(no_rtti "UndefinedBehaviorSanitizer needs RTTI")
else()
  enforce_test(no_rtti SOURCES boundary/no_rtti_test.cc LIBRARIES enforce::absl_status)
  target_compile_options(no_rtti_test PRIVATE -fno-rtti)
endif()

# The interpreter is not built for sanitizers, and one configuration is enough for the slow headers.
if(ENFORCE_TEST_BINDINGS)
  find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
  find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h REQUIRED)
  Python3_add_library(runtime MODULE boundary/runtime_module.cc)
  target_include_directories(runtime SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR})
  target_compile_options(runtime PRIVATE -g -fvisibility=hidden)
  target_link_libraries(runtime PRIVATE enforce)
  add_test(NAME python COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/python_test.py -v)
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=$<TARGET_FILE_DIR:runtime>)
else()
  enforce_skipped_test(python "ENFORCE_TEST_BINDINGS is off")
endif()
