#include "ui/lessons/course.h"

#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/multi_head/lesson.h"
#include "ui/lessons/self_attention/lesson.h"

namespace attnlab {

const std::vector<Chapter>& course() {
    static const std::vector<Chapter> lessons{
        lessons::attention::lesson(), lessons::self_attention::lesson(), lessons::multi_head::lesson(),
        lessons::encoder::lesson(),   lessons::decoder::lesson(),
    };
    return lessons;
}

} // namespace attnlab
