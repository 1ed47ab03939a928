#include "ui/course/course.h"

#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/circuits/lesson.h"
#include "ui/lessons/cost/lesson.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/multi_head/lesson.h"
#include "ui/lessons/overview/lesson.h"
#include "ui/lessons/pictures/lesson.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/training/lesson.h"

namespace attnlab {

const std::vector<Chapter>& course() {
    static const std::vector<Chapter> lessons{
        lessons::overview::lesson(),  lessons::embeddings::lesson(),      lessons::seq2seq::lesson(),
        lessons::attention::lesson(), lessons::self_attention::lesson(),  lessons::multi_head::lesson(),
        lessons::positions::lesson(), lessons::encoder::lesson(),         lessons::decoder::lesson(),
        lessons::training::lesson(),  lessons::language_models::lesson(), lessons::cost::lesson(),
        lessons::circuits::lesson(),  lessons::pictures::lesson(),
    };
    return lessons;
}

} // namespace attnlab
