// Marks a sheet of exercises as ui/exercises/marking.cpp does. The page brings every answer with it.
/// <reference lib="es2020" />
(() => {
    "use strict";

    /** @typedef {"right" | "unfinished" | "unreadable" | "wrong"} Outcome */
    /**
     * @typedef {object} Key What marking one step needs.
     * @property {number[]} values Row by row, or the index of the right choice.
     * @property {number} allowedError
     * @property {boolean} counts
     * @property {{values: number[], hint: string}[]} slips
     * @property {Record<Outcome, string>} messages
     */
    /** @typedef {{step: HTMLElement, outcome: Outcome, blamed: HTMLInputElement[], message: string}} Verdict */

    /**
     * Not by normalising all of it, which would turn 2² into 22 and 1½ into 11/2.
     * @param {string} text
     */
    function inAscii(text) {
        return text
            .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
            .replace(/[¼-¾⅐-⅟↉]/g, (fraction) => " " + fraction.normalize("NFKC"))
            .replace(/[−‐‑‒–—﹣]/g, "-")
            .replace(/。/g, ".")
            .replace(/⁄/g, "/")
            .replace(/\s+/g, " ")
            .trim();
    }

    /**
     * @param {string} text
     * @param {boolean} isCount
     */
    function readUnsigned(text, isCount) {
        const grouped = isCount && /^[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?$/.test(text);
        const plain = grouped ? text.replace(/[, ']/g, "") : text.replace(/,/g, ".");
        return /^(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?$/.test(plain) ? Number(plain) : NaN;
    }

    /**
     * NaN for what isn't a number.
     * @param {string} text
     * @param {boolean} isCount
     */
    function readTyped(text, isCount) {
        if (text.length > 100) return NaN;
        const form = /^([-+]?) ?(?:(\d+) (?=\d+\/\d+$))?([^/%]+?)(?: ?\/ ?([^/%]+)| ?(%))?$/;
        const [, sign, whole = "0", top = "", bottom, percent] = form.exec(inAscii(text)) ?? [];
        const divisor = bottom ? readUnsigned(bottom, isCount) : percent ? 100 : 1;
        const size = Number(whole) + readUnsigned(top, isCount) / divisor;
        return divisor === 0 ? NaN : sign === "-" ? -size : size;
    }

    /**
     * @param {HTMLElement} step
     * @returns {Verdict}
     */
    function markStep(step) {
        /** @type {Key} */
        const key = JSON.parse(step.dataset.key ?? "");
        const fields = Array.from(step.querySelectorAll("input")).filter(
            (field) => field.type === "text" || field.checked,
        );
        const readings = fields.map((field) => readTyped(field.value, key.counts));
        const filled = fields.filter((field) => field.value.trim() !== "");
        /** @param {number[]} values */
        const unlike = (values) =>
            fields.filter((_, i) => Math.abs(readings[i] - values[i]) > key.allowedError + 1e-9);
        /** @type {(outcome: Outcome, blamed?: HTMLInputElement[], hint?: string) => Verdict} */
        const verdict = (outcome, blamed = [], hint = "") => ({
            step,
            outcome,
            blamed,
            message: `${key.messages[outcome]} ${hint}`.trim(),
        });

        const unreadable = fields.filter((field, i) => filled.includes(field) && Number.isNaN(readings[i]));
        if (unreadable.length > 0) return verdict("unreadable", unreadable);
        const wrong = unlike(key.values);
        if (wrong.length === 0) return verdict(filled.length < key.values.length ? "unfinished" : "right");
        return verdict("wrong", wrong, key.slips.find((slip) => unlike(slip.values).length === 0)?.hint);
    }

    /**
     * @param {HTMLFormElement} exercise
     * @param {Verdict} [verdict] Without one, the last is cleared.
     */
    function show(exercise, verdict) {
        for (const step of Array.from(exercise.querySelectorAll("fieldset")))
            step.className = step === verdict?.step ? verdict.outcome : "";
        for (const field of Array.from(exercise.querySelectorAll("input")))
            field.setAttribute("aria-invalid", String(verdict?.blamed.includes(field) ?? false));
        const output = /** @type {HTMLOutputElement} */ (exercise.querySelector("output"));
        output.className = verdict?.outcome ?? "";
        output.textContent = verdict?.message ?? "";
    }

    for (const exercise of Array.from(document.forms)) {
        exercise.addEventListener("input", () => show(exercise));
        exercise.addEventListener("submit", (event) => {
            event.preventDefault();
            const verdicts = Array.from(exercise.querySelectorAll("fieldset")).map(markStep);
            const firstFault = verdicts.find((verdict) => verdict.blamed.length > 0);
            show(exercise, firstFault ?? verdicts.find(({ outcome }) => outcome !== "right") ?? verdicts[0]);
        });
    }
})();
