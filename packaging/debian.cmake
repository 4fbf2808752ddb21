# Moves the staged files to where Debian wants them.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
execute_process(COMMAND gzip -9n ${share}/man/man1/limpet.1 COMMAND_ERROR_IS_FATAL ANY)
