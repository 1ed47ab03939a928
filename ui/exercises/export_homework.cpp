#include "ui/exercises/export_homework.h"

#include "ui/exercises/formats/writers.h"
#include "ui/library/save_file.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QFileInfo>

namespace attnlab::exercises {
namespace {

QString formatOf(const QString& path) {
    QString ending = QFileInfo(path).suffix().toLower();
    if (!QStringList{"pdf", "html", "xml", "json"}.contains(ending))
        throw Error("The name “%1” should end in .pdf, .html, .xml (for Moodle) or .json.", path);
    return ending;
}

/// Where writing to `path` leads, even through a link to a file that isn't there yet.
std::filesystem::path destinationOf(const QString& path) {
    const QFileInfo file(path);
    std::error_code unreachable;
    return std::filesystem::weakly_canonical(
        toPath(file.isSymLink() ? file.symLinkTarget() : file.absoluteFilePath()), unreachable);
}

QByteArray withAnswers(const QList<Sheet>& sheets, const QString& format) {
    return format == "pdf"    ? answersPdf(sheets)
           : format == "html" ? answersHtml(sheets)
           : format == "xml"  ? moodleXml(sheets)
                              : exercisesJson(sheets);
}

} // namespace

QStringList sheetPaths(const Homework& homework, const QString& path) {
    if (formatOf(path) != "html" || homework.students == 1)
        return {path};
    QStringList paths;
    for (int student = 0; student < homework.students; ++student)
        paths << QString(path).insert(path.lastIndexOf('.'), '-' + asText(homework.seed + student));
    return paths;
}

void exportHomework(const Homework& homework, const QString& path, const QString& answersPath) {
    const QString format = formatOf(path);
    const QString answersFormat = answersPath.isEmpty() ? QString() : formatOf(answersPath);
    const QList<Sheet> sheets = makeSheets(homework);
    const QStringList paths = sheetPaths(homework, path);
    for (const QString& sheetPath : paths) {
        requireReplaceable(sheetPath);
        if (!answersPath.isEmpty() && destinationOf(sheetPath) == destinationOf(answersPath))
            throw Error("The questions and the answers can’t both go into %1. Give them two names.",
                        sheetPath);
    }

    QByteArrayList contents;
    if (format == "html") {
        for (const Sheet& sheet : sheets)
            contents << selfCheckingHtml(sheet, answersPath.isEmpty() ? Working::Folded : Working::LeftOut);
    } else {
        contents << (format == "pdf" ? questionsPdf(sheets) : withAnswers(sheets, format));
    }
    // First, so that if they can't be written, nothing has been.
    if (!answersPath.isEmpty())
        saveFile(answersPath, withAnswers(sheets, answersFormat));
    for (qsizetype i = 0; i < paths.size(); ++i)
        saveFile(paths[i], contents[i]);
}

} // namespace attnlab::exercises
