#ifndef LP_LINKS_TRAIN_H
#define LP_LINKS_TRAIN_H

/* `limpet train links`. argv[0] is "links". Returns the exit code. */
int lp_command_train_links(int argc, char **argv);

#endif
