# What `cmake --install` and CPack put on a system. The program has its assets inside it.
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(share ${CMAKE_INSTALL_DATADIR})

install(TARGETS scree)
install(FILES ${here}/scree.desktop DESTINATION ${share}/applications)
install(FILES ${here}/scree.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${here}/scree.xml DESTINATION ${share}/mime/packages)
install(FILES ${here}/scree.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
# A room gives the web build to browsers.
install(DIRECTORY dist/web DESTINATION ${share}/scree OPTIONAL)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES third_party/NOTICES.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY assets/challenges assets/materials assets/scenes assets/scripts DESTINATION ${CMAKE_INSTALL_DOCDIR}/assets)

# What is compiled into the program takes its licence along.
foreach(package IN ITEMS fonts-font-awesome fonts-inconsolata fonts-inter libboost1.81-dev libcli11-dev libeigen3-dev libglm-dev libimgui-dev libutfcpp-dev nlohmann-json3-dev
    python3-glad)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES ${licence} RENAME ${package}.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party OPTIONAL)
endforeach()

install(FILES ${SCREE_LUA}/debian/copyright RENAME lua.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Scree project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Paint with sand, water, fire and rigid bodies, and run time backward.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# GLFW loads OpenGL at run time, where the linker cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1")
include(CPack)
