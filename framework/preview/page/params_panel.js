// The config's params, each with a slider, a switch or a box.
/** @import {Config} from "./types.js" */
import { isTable } from "./differences.js";
import { arrange, byId } from "./dom.js";
import { isEdited } from "./edits.js";
import { SettingsForm } from "./settings_form.js";
import { paramSchema } from "./slider_ranges.js";

/** @type {Map<string, {schema: string, form: SettingsForm}>} By name. */
const forms = new Map();

/** @param {Config} config */
export function showParams(config) {
  const params = isTable(config.params) ? config.params : {};
  const elements = Object.entries(params).map(([name, value]) => {
    const schema = paramSchema(value);
    let known = forms.get(name);
    // The ends of a slider follow the file, and stay put while it is dragged.
    if (!known || (known.schema !== JSON.stringify(schema) && !isEdited(`params.${name}`))) {
      known = {
        schema: JSON.stringify(schema),
        form: new SettingsForm("params.", { [name]: schema }),
      };
      forms.set(name, known);
    }
    known.form.update(params, []);
    return known.form.element;
  });
  byId("params-panel").hidden = elements.length === 0;
  arrange(byId("params"), elements);
}
