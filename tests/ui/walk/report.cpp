#include "tests/ui/walk/walk.h"

#include "tests/ui/walk/pages.h"
#include "ui/course/catalogue.h"

namespace attnlab::test {
namespace {

QString listOf(const QMap<QString, int>& counts) {
    QString text;
    for (auto entry = counts.begin(); entry != counts.end(); ++entry)
        text += QString::number(entry.value()).rightJustified(7) + "  " + entry.key() + '\n';
    return text;
}

QString inMebibytes(const QList<qint64>& sizes) {
    QStringList numbers;
    for (const qint64 bytes : sizes)
        numbers << QString::number(static_cast<double>(bytes) / (1 << 20), 'f', 1);
    return numbers.join(' ') + '\n';
}

} // namespace

QStringList WalkReport::missedPages() const {
    QStringList missed = allPages();
    missed.removeIf([this](const QString& page) { return pages.contains(page); });
    return missed;
}

QString WalkReport::summary() const {
    const QStringList course = courseStepIds();
    return "Actions:\n" + listOf(actions) + "Errors shown in English:\n" + listOf(refusals) +
           "Actions on each page:\n" + listOf(pages) + "Pages missed: " + missedPages().join(", ") + '\n' +
           QString("%1 of the course's %2 steps were shown.\n")
               .arg(std::ranges::count_if(course, [this](const QString& id) { return steps.contains(id); }))
               .arg(course.size()) +
           QString("%1 actions came while a job ran. %2 slides and %3 pictures were compared, in %4 s.\n")
               .arg(whileBusy)
               .arg(slidesCompared)
               .arg(picturesCompared)
               .arg(seconds) +
           "The Library's share of the heap in MiB: " + inMebibytes(libraryBytes) +
           "The rest of the live heap in MiB: " + inMebibytes(heapBytes);
}

} // namespace attnlab::test
