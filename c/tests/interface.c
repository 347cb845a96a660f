/* The installed library, as a C program uses it. It writes files in the current folder. */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hashlife.h>

static _Thread_local hashlife_message message;
static hashlife_engine *engine;

static void check(bool holds, int line, const char *source) {
    if (!holds) {
        fprintf(stderr, "line %d: %s (the message is \"%s\")\n", line, source, message.text);
        exit(1);
    }
}

#define CHECK(condition) check(condition, __LINE__, #condition)
#define OK(name, ...) CHECK(hashlife_##name(__VA_ARGS__, &message) == HASHLIFE_OK)
#define FAILS(status, words, name, ...) \
    CHECK(hashlife_##name(__VA_ARGS__, &message) == HASHLIFE_##status && strstr(message.text, words))
#define REFUSED(words, ...) FAILS(INVALID_INPUT, words, __VA_ARGS__)

/* Each of these gives what a call makes. The patterns are freed at the end. */
static hashlife_pattern *made[256];
static size_t made_count;
static char buffer[4096];
#define MAKE(name, ...) made_by(hashlife_##name(__VA_ARGS__, &scratch, &message), __LINE__)
#define TEXT(name, ...) (OK(name, __VA_ARGS__, buffer, sizeof buffer, NULL), buffer)
#define SAYS(expected, ...) CHECK(strcmp(TEXT(__VA_ARGS__), expected) == 0)
static hashlife_pattern *scratch;

static hashlife_pattern *made_by(hashlife_status status, int line) {
    check(status == HASHLIFE_OK && made_count < 256, line, "a pattern is made");
    return made[made_count++] = scratch;
}

static hashlife_pattern *parse(const char *text) { return MAKE(parse, engine, text, NULL); }

static bool same(const hashlife_pattern *one, const hashlife_pattern *other) {
    bool equal;
    OK(equals, one, other, &equal);
    return equal;
}

enum { SIDE = 96, STEPS = 37 };

static void step_naively(uint8_t cells[SIDE][SIDE]) {
    static uint8_t old[SIDE][SIDE];
    memcpy(old, cells, sizeof old);
    for (int y = 1; y < SIDE - 1; y++) {
        for (int x = 1; x < SIDE - 1; x++) {
            int total = 0;
            for (int i = 0; i < 9; i++) total += old[y + i / 3 - 1][x + i % 3 - 1];
            cells[y][x] = total == 3 || (total == 4 && old[y][x]);
        }
    }
}

static void cells_in_and_out_follow_a_naive_simulator(void) {
    static uint8_t cells[SIDE][SIDE], found[SIDE][SIDE];
    static hashlife_cell list[SIDE * SIDE];
    const hashlife_rect window = {-50, 7, SIDE, SIDE};
    size_t count = 0;
    srand(1);
    for (int i = 0; i < 256; i++) {
        if ((cells[40 + i / 16][40 + i % 16] = rand() % 2)) {
            list[count++] = (hashlife_cell){window.x + 40 + i % 16, window.y + 40 + i / 16};
        }
    }
    hashlife_pattern *start = MAKE(from_states, engine, &window, *cells, sizeof cells, NULL);
    CHECK(same(start, MAKE(from_cells, engine, list, count, NULL)));
    for (int i = 0; i < STEPS; i++) step_naively(cells);
    hashlife_pattern *later = MAKE(advance, start, "37", NULL);
    OK(to_dense, later, &window, *found, sizeof found);
    CHECK(memcmp(cells, found, sizeof cells) == 0);
    OK(to_cells, later, list, NULL, SIDE * SIDE, &count);
    memset(found, 0, sizeof found);
    for (size_t i = 0; i < count; i++) found[list[i].y - window.y][list[i].x - window.x] = 1;
    CHECK(count > 0 && memcmp(cells, found, sizeof cells) == 0);
    SAYS("37", generation, later);
}

static void a_simulation_follows_a_naive_simulator(void) {
    static uint8_t cells[SIDE][SIDE], found[SIDE][SIDE];
    const hashlife_rect window = {-50, 7, SIDE, SIDE};
    hashlife_simulation *run;
    hashlife_rect box, expected;
    uint8_t state;
    bool is_there;
    srand(2);
    for (int i = 0; i < 256; i++) cells[40 + i / 16][40 + i % 16] = rand() % 2;
    hashlife_pattern *start = MAKE(from_states, engine, &window, *cells, sizeof cells, NULL);
    OK(simulation_new, start, &run);
    for (int i = 0; i < STEPS; i++) {
        step_naively(cells);
        OK(simulation_step, run, "1", NULL);
        OK(simulation_to_dense, run, &window, *found, sizeof found);
        OK(simulation_state, run, window.x + 45, window.y + 46, &state);
        CHECK(memcmp(cells, found, sizeof cells) == 0 && state == cells[46][45]);
    }
    REFUSED("simulation", simulation_step, NULL, "1", NULL);
    FAILS(SHORT_BUFFER, "cells", simulation_to_dense, run, &window, *found, 5);
    SAYS("37", simulation_generation, run);
    hashlife_pattern *later = MAKE(simulation_to_pattern, run);
    CHECK(same(later, MAKE(advance, start, "37", NULL)));
    OK(simulation_bounding_box, run, &box);
    OK(bounding_box, later, &expected);
    OK(simulation_contains, run, later, 2, &is_there);
    CHECK(is_there && memcmp(&box, &expected, sizeof box) == 0);
    hashlife_simulation_free(run);

    OK(simulation_new, MAKE(named, engine, "gosper-gun", NULL), &run);
    OK(simulation_step, run, "1e9", NULL);
    SAYS("166666713", simulation_population, run);
    hashlife_simulation_free(run);
}

static void numbers_are_of_any_size(void) {
    hashlife_pattern *glider = parse("bo$2bo$3o!"), *far = MAKE(advance, glider, "4e30", NULL);
    CHECK(same(glider, MAKE(translate, far, "-10^30", "-1e30")));
    hashlife_rect bounds;
    OK(bounding_box, MAKE(translate, glider, "-7", "9"), &bounds);
    CHECK(bounds.x == -7 && bounds.y == 9 && bounds.width == 3 && bounds.height == 3);
    OK(bounding_box, parse("!"), &bounds);
    CHECK(bounds.width == 0);
    FAILS(LIMIT, "hashlife_summary", bounding_box, far, &bounds);
    hashlife_cell cells[5];
    size_t count;
    FAILS(LIMIT, "", to_cells, far, cells, NULL, 5, &count);
    hashlife_report *summary;
    OK(summary, far, &summary);
    SAYS("1000000000000000000000000000000", report_get, summary, "/bbox/x");
    hashlife_report_free(summary);
    FAILS(LIMIT, "2^16384", advance, glider, "2^20000", NULL, &scratch);
    REFUSED("whole number", advance, glider, "-1", NULL, &scratch);
    SAYS("17edfe8ebbeed9409c07c6dcf28a38718fe4ac7a7f7913c7c27f616abbe2cbb0", digest, glider);
}

static void sets_and_transforms(void) {
    hashlife_pattern *left = parse("2o!"), *right = parse("b2o!");
    CHECK(same(MAKE(union, left, right), parse("3o!")));
    CHECK(same(MAKE(intersection, left, right), parse("bo!")));
    CHECK(same(MAKE(difference, left, right), parse("o!")));
    CHECK(same(MAKE(symmetric_difference, left, right), parse("obo!")));
    CHECK(same(MAKE(transform, right, "rotate90"), parse("$o$o!")));
    CHECK(same(MAKE(crop, right, (&(hashlife_rect){0, 0, 2, 1})), parse("bo!")));
    CHECK(!same(left, right));
    REFUSED("rotate90", transform, left, "sideways", &scratch);
}

static void more_states(void) {
    uint8_t states[] = {2, 1, 3, 3}, state;
    const hashlife_rect window = {0, 0, 4, 1};
    hashlife_pattern *wire = MAKE(from_states, engine, &window, states, 4, "WireWorld");
    wire = MAKE(advance, wire, "1", NULL);
    CHECK(same(wire, MAKE(parse, engine, "CBAC!", "WireWorld")));
    hashlife_cell cells[4];
    size_t count;
    OK(to_cells, wire, cells, states, 4, &count);
    for (size_t i = 0; i < 4; i++) CHECK(count == 4 && states[i] == "\3\2\1\3"[cells[i].x]);
    OK(state, MAKE(with_state, wire, -9, 9, 2), -9, 9, &state);
    uint16_t total;
    OK(states, wire, &total);
    CHECK(state == 2 && total == 4);
    CHECK(same(MAKE(select, wire, ((uint8_t[]){1, 2}), 2), parse("b2o!")));
    REFUSED("state", with_state, wire, 0, 0, 4, &scratch);
}

static void files_text_and_warnings(void) {
    hashlife_pattern *gun = MAKE(named, engine, "gosper-gun", "B36/S23");
    OK(save, gun, "canon à.mc.gz", NULL);
    CHECK(same(gun, MAKE(load, engine, "canon à.mc.gz", NULL)));
    CHECK(message.text[0] == '\0');
    CHECK(same(gun, parse(TEXT(to_text, gun, "rle"))));
    SAYS("B36/S23", rule, gun);
    parse("x,y,colour\n5,7,red");
    CHECK(strstr(message.text, "is ignored"));
    SAYS("8", population, MAKE(with_rule, parse("8o!"), "B3/S23:T8,8"));
    REFUSED("does not fit", with_rule, parse("9o!"), "B3/S23:T8,8", &scratch);
    REFUSED("line 2", parse, engine, "x = 1, y = 1\n3?!", NULL, &scratch);
    CHECK(message.line == 2);
    FAILS(IO, "gone.rle", load, engine, "gone.rle", NULL, &scratch);
    FAILS(IO, "cannot write", save, gun, "no/folder.rle", "rle");
    REFUSED("extension", save, gun, "gun.docx", NULL);
    REFUSED("`pulsar`", named, engine, "pulser", NULL, &scratch);
}

static void reports(void) {
    hashlife_report *report;
    size_t count;
    OK(identify, parse("bo$2bo$3o!"), 0, 8, true, NULL, &report);
    SAYS("4", report_get, report, "/period");
    SAYS("4.0", report_get, report, "/stats/heat");
    SAYS("", report_get, report, "/growth");
    CHECK(strstr(TEXT(report_get, report, ""), "\"apgcode\":\"xq4_153\""));
    REFUSED("no field", report_get, report, "/colour", buffer, sizeof buffer, NULL);
    hashlife_report_free(report);
    OK(census, parse("7o!"), 0, true, NULL, &report);
    SAYS("xs6_696", report_key, report, "/objects", 0);
    SAYS("4", report_get, report, "/objects/xs6_696");
    SAYS("beehive", report_get, report, "/parts/3/name");
    OK(report_count, report, "/parts", &count);
    CHECK(count == 4);
    REFUSED("no key 1", report_key, report, "/objects", 1, buffer, sizeof buffer, NULL);
    hashlife_report_free(report);
}

static void short_buffers(void) {
    hashlife_pattern *row = parse("12o!");
    size_t length = 0;
    char *tight = malloc(2);
    FAILS(SHORT_BUFFER, "needs 3", population, row, NULL, 0, &length);
    CHECK(length == 2);
    FAILS(SHORT_BUFFER, "needs 3", population, row, tight, 2, NULL);
    CHECK(tight[0] == '\0');
    FAILS(SHORT_BUFFER, "room for 2", to_text, row, "rle", tight, 2, &length);
    CHECK(length == strlen(TEXT(to_text, row, "rle")));
    FAILS(SHORT_BUFFER, "needs 12", to_dense, row, (&(hashlife_rect){0, 0, 12, 1}), (uint8_t *)tight, 2);
    FAILS(SHORT_BUFFER, "needs", to_dense, row, (&(hashlife_rect){0, 0, UINT64_MAX, 9}), (uint8_t *)tight, 2);
    FAILS(SHORT_BUFFER, "needs 12", to_cells, row, NULL, NULL, 0, &length);
    CHECK(length == 12);
    REFUSED("", from_states, engine, (&(hashlife_rect){0, 0, 12, 1}), (uint8_t *)"\1\1", 2, NULL, &scratch);
    OK(population, row, buffer, 3, NULL);
    free(tight);
}

static void null_pointers_and_bad_text(void) {
    hashlife_pattern *dot = parse("o!"), *out = dot;
    size_t size;
    REFUSED("`out` is NULL", engine_new, 0, 0, NULL, NULL);
    REFUSED("`engine` is NULL", engine_threads, NULL, &size);
    REFUSED("`engine` is NULL", parse, NULL, "o!", NULL, &out);
    REFUSED("`text` is NULL", parse, engine, NULL, NULL, &out);
    REFUSED("`out` is NULL", parse, engine, "o!", NULL, NULL);
    REFUSED("`cells` is NULL", from_cells, engine, NULL, 1, NULL, &out);
    REFUSED("cannot have", from_cells, engine, (&(hashlife_cell){0, 0}), SIZE_MAX, NULL, &out);
    REFUSED("`pattern` is NULL", advance, NULL, "1", NULL, &out);
    REFUSED("`other` is NULL", union, dot, NULL, &out);
    REFUSED("`window` is NULL", crop, dot, NULL, &out);
    REFUSED("`buffer` is NULL", population, dot, NULL, 9, NULL);
    REFUSED("`count` is NULL", to_cells, dot, NULL, NULL, 0, NULL);
    REFUSED("`control` is NULL", control_cancel, NULL);
    REFUSED("`report` is NULL", report_count, NULL, "", &size);
    REFUSED("`text` is not UTF-8", parse, engine, "#C \xff\no!", NULL, &out);
    REFUSED("`rule` is not UTF-8", with_rule, dot, "B3\xc3", &out);
    REFUSED("`path` is not UTF-8", save, dot, "\xe9.rle", NULL);
    CHECK(out == dot);
    CHECK(hashlife_parse(engine, NULL, NULL, &out, NULL) == HASHLIFE_INVALID_INPUT);
    CHECK(!hashlife_pattern_free(NULL) && !hashlife_engine_free(NULL));
    SAYS("0", population, MAKE(from_cells, engine, NULL, 0, NULL));
}

static bool third_time_is_enough(double fraction, void *calls) {
    CHECK(0 <= fraction && fraction < 1);
    return ++*(int *)calls < 3;
}

static void *cancel(void *control) {
    OK(control_cancel, control);
    return NULL;
}

static void progress_and_cancellation(void) {
    /* Wolfram's rule 30 is chaotic, so these runs would never end. */
    hashlife_pattern *chaos = MAKE(parse, engine, "o!", "W30");
    hashlife_control *control;
    hashlife_report *report;
    int calls = 0;
    OK(control_new, third_time_is_enough, &calls, &control);
    FAILS(CANCELLED, "cancelled", advance, chaos, "2^40", control, &scratch);
    FAILS(CANCELLED, "cancelled", census, chaos, 0, false, control, &report);
    CHECK(calls >= 3);
    hashlife_control_free(control);

    pthread_t other;
    OK(control_new, NULL, NULL, &control);
    pthread_create(&other, NULL, cancel, control);
    FAILS(CANCELLED, "cancelled", advance, chaos, "2^40", control, &scratch);
    pthread_join(other, NULL);
    hashlife_control_free(control);
    SAYS("4", population, MAKE(advance, chaos, "1", NULL));
}

static void searches_in_time_follow_a_naive_simulator(void) {
    static uint8_t cells[SIDE][SIDE] = {{0}, {0, 0, 1}, {0, 0, 0, 1}, {0, 1, 1, 1}};
    hashlife_pattern *glider = MAKE(translate, MAKE(named, engine, "glider", NULL), "1", "1");
    char time[16];
    int steps = 0;
    for (; !cells[20][20]; steps++) step_naively(cells);
    snprintf(time, sizeof time, "%d", steps);
    hashlife_rect box = {20, 20, 1, 1};
    bool reached;
    hashlife_pattern *there = MAKE(until_alive, glider, &box, "1e9", NULL, &reached);
    CHECK(reached);
    SAYS(time, generation, there);
    CHECK(same(MAKE(rewind, there, time, NULL), glider));
    SAYS("3", generation, MAKE(until_alive, glider, &box, "3", NULL, &reached));
    CHECK(!reached);
    REFUSED("cannot rewind", rewind, MAKE(named, engine, "acorn", NULL), "1", NULL, &scratch);
    REFUSED("reached", until_alive, glider, &box, "3", NULL, NULL, &scratch);
}

static void searches_in_space(void) {
    hashlife_pattern *two = parse("3o3bo$6bo$6bo!"), *blinker = parse("3o!"), *part;
    hashlife_report *report;
    CHECK(same(MAKE(find, two, blinker, 1, NULL), parse("o!")));
    OK(find_matches, two, blinker, 1, true, false, 10, NULL, &report);
    SAYS("2", report_get, report, "/count");
    SAYS("rotate90", report_get, report, "/matches/1/symmetry");
    hashlife_report_free(report);
    CHECK(same(MAKE(replace, two, blinker, parse("2o!"), 1, true, false, NULL), parse("2o4bo$6bo!")));
    REFUSED("sought", find, two, NULL, 1, NULL, &scratch);

    hashlife_parts *parts;
    hashlife_control *control;
    int count = 0;
    OK(components, two, 1, NULL, &parts);
    for (; OK(components_next, parts, &part), part; count++) {
        SAYS("3", population, part);
        hashlife_pattern_free(part);
    }
    CHECK(count == 2);
    hashlife_components_free(parts);
    OK(control_new, NULL, NULL, &control);
    OK(components, two, 1, control, &parts);
    OK(control_cancel, control);
    FAILS(CANCELLED, "cancelled", replace, two, blinker, blinker, 1, true, true, control, &scratch);
    hashlife_control_free(control);
    FAILS(CANCELLED, "cancelled", components_next, parts, &part);
    hashlife_components_free(parts);
}

static void *run_acorn(void *acorn) {
    hashlife_pattern *later;
    OK(advance, acorn, "5206", NULL, &later);
    return later;
}

static void threads_share_a_pattern(void) {
    hashlife_pattern *acorn = MAKE(named, engine, "acorn", NULL);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, run_acorn, acorn);
    for (int i = 0; i < 3; i++) {
        void *later;
        pthread_join(threads[i], &later);
        SAYS("633", population, later);
        hashlife_pattern_free(later);
    }
}

static void limits(void) {
    hashlife_engine *tiny;
    size_t limit, used, threads;
    OK(engine_new, 1 << 16, 3, "off", &tiny);
    hashlife_pattern *gun = MAKE(named, tiny, "gosper-gun", NULL);
    FAILS(OUT_OF_MEMORY, "out of memory", advance, gun, "2^10000", NULL, &scratch);
    OK(engine_collect_garbage, tiny);
    OK(engine_memory_limit, tiny, &limit);
    OK(engine_memory_used, tiny, &used);
    OK(engine_threads, tiny, &threads);
    CHECK(limit == 1 << 16 && 0 < used && used <= limit && threads == 3);
    hashlife_engine_free(tiny);
    SAYS("41", population, MAKE(advance, gun, "30", NULL));
    REFUSED("auto", engine_new, 0, 0, "maybe", &tiny);
    OK(version, buffer, sizeof buffer, NULL);
    CHECK(strchr(buffer, '.'));
}

int main(void) {
    OK(engine_new, 64 << 20, 2, NULL, &engine);
    cells_in_and_out_follow_a_naive_simulator();
    a_simulation_follows_a_naive_simulator();
    numbers_are_of_any_size();
    sets_and_transforms();
    more_states();
    files_text_and_warnings();
    reports();
    searches_in_time_follow_a_naive_simulator();
    searches_in_space();
    short_buffers();
    null_pointers_and_bad_text();
    progress_and_cancellation();
    threads_share_a_pattern();
    limits();
    hashlife_engine_free(engine);
    while (made_count) hashlife_pattern_free(made[--made_count]);
    puts("the C interface passes");
}
