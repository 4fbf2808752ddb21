/* The action of `limpet train` that trains the link checker. */
#ifndef LP_LAB_COMMANDS_TRAIN_LINKS_H
#define LP_LAB_COMMANDS_TRAIN_LINKS_H

/* `limpet train links`. argv[0] is "links". Returns the exit code. */
int lp_command_train_links(int argc, char **argv);

#endif
