# Writes each file under FOLDER to OUTPUT as an initialiser of EmbeddedHeader.
file(GLOB_RECURSE headers RELATIVE ${FOLDER} ${FOLDER}/*)
list(FILTER headers EXCLUDE REGEX "(^|/)\\.")
set(table "")
foreach(header IN LISTS headers)
  file(READ ${FOLDER}/${header} text)
  string(APPEND table "{\"${header}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${table}")
