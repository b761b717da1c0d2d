#include "data.h"

#include "folder.h"
#include "grade.h"

#include <inttypes.h>
#include <string.h>

level_text text_of_level(const pack_job *job, const gridray_pack *pack, size_t index) {
    if (job->originals && job->originals[index].bytes)
        return job->originals[index];
    char *text = (char *)gridray_pack_level(pack, index);
    return (level_text){text, strlen(text)};
}

/* JSON cannot hold a file in UTF-16 or Latin-1 as it is. */
static json_t *board_as_json(const pack_job *job, const gridray_pack *pack, size_t index) {
    level_text file = text_of_level(job, pack, index);
    json_t *text = json_stringn(file.bytes, file.size);
    return text ? text : json_string(gridray_pack_level(pack, index));
}

static json_t *describe_level(const pack_job *job, const gridray_pack *pack, size_t index) {
    uint64_t number = job->first + index;
    json_t *level = job->folder
                        ? json_pack("{s:s,s:s}", "file", name_level_file(number, ".txt").text,
                                    "picture", name_level_file(number, ".svg").text)
                        : json_object();
    json_object_update_new(level, json_pack("{s:s,s:s*}", "id", gridray_pack_id(pack, index),
                                            "chapter", gridray_pack_chapter(pack, index)));
    grade result;
    for (size_t i = 0; i < COUNT_OF(result.measures); i++)
        result.measures[i] = gridray_pack_measure(pack, index, (gridray_measure)i);
    json_object_update_new(add_grade(level, &result),
                           json_pack("{s:o,s:s}", "board", board_as_json(job, pack, index),
                                     "solution", gridray_pack_solution(pack, index)));
    return level;
}

static json_t *side_as_json(int32_t side) {
    return side ? json_integer(side) : json_null();
}

json_t *describe_pack(const pack_job *job, const gridray_pack *pack) {
    json_t *levels = json_array();
    for (size_t i = 0; i < job->count; i++)
        json_array_append_new(levels, describe_level(job, pack, i));
    return json_pack("{s:i,s:s?,s:s?,s:o,s:o,s:o,s:o}", "version", 1, "title",
                     job->title ? job->title : gridray_pack_title(pack), "kind", job->kind, "width",
                     side_as_json(job->size.x), "height", side_as_json(job->size.y), "seed",
                     job->seed ? json_sprintf("%" PRIu64, *job->seed) : json_null(), "levels",
                     levels);
}
