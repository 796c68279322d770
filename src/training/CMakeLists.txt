find_package(Boost REQUIRED)
target_link_libraries(redseal PRIVATE $<BUILD_INTERFACE:Boost::headers> pugixml::static yaml-cpp)
redseal_embed(redseal training_report_css ${CMAKE_CURRENT_LIST_DIR}/report/report.css)
