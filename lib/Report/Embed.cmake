# cmake -DOUTPUT=file -DFILES=list -DVERSION=text -P Embed.cmake
# Writes {"name", "contents"} pairs for Catalogue.cpp.
set(table "{\"VERSION\", \"${VERSION}\"},\n")
foreach(file IN LISTS FILES)
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" contents)
  string(APPEND table "{\"${name}\", R\"embedded(${contents})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${table}")
