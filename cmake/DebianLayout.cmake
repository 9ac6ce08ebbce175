# Run by CPack on the staged files: where Debian's ways differ from a plain installation's.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

file(RENAME ${usr}/share/doc/warplint/LICENSE.txt ${usr}/share/doc/warplint/copyright)
file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)
execute_process(COMMAND gzip -9n ${usr}/share/man/man1/warplint.1 COMMAND_ERROR_IS_FATAL ANY)
