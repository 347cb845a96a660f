/* Runs the Gosper gun, or a pattern file, a billion generations: gun [FILE [GENERATIONS [THREADS]]]
 *
 *     cc gun.c $(pkg-config --cflags --libs hashlife) -o gun
 */

#include <stdio.h>
#include <stdlib.h>

#include <hashlife.h>

int main(int argc, char **argv) {
    hashlife_engine *engine = NULL;
    hashlife_pattern *start = NULL, *later = NULL;
    hashlife_message message;
    char population[256];

    /* A status is 0 for success, so the first failure ends the chain. */
    bool failed =
        hashlife_engine_new(0, argc > 3 ? strtoul(argv[3], NULL, 10) : 0, NULL, &engine, &message) ||
        (argc > 1 ? hashlife_load(engine, argv[1], NULL, &start, &message)
                  : hashlife_named(engine, "gosper-gun", NULL, &start, &message)) ||
        hashlife_advance(start, argc > 2 ? argv[2] : "1e9", NULL, &later, &message) ||
        hashlife_population(later, population, sizeof population, NULL, &message);
    if (failed) {
        fprintf(stderr, "error: %s\n", message.text);
    } else {
        printf("population %s\n", population);
    }

    hashlife_pattern_free(later);
    hashlife_pattern_free(start);
    hashlife_engine_free(engine);
    return failed;
}
