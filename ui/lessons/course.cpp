#include "ui/lessons/course.h"

#include "ui/lessons/attention/lesson.h"

namespace attnlab {

const std::vector<Chapter>& course() {
    static const std::vector<Chapter> lessons{
        lessons::attention::lesson(),
    };
    return lessons;
}

} // namespace attnlab
