import { computed } from "@preact/signals";
import { gmKit } from "../gmKit";
import { drawing } from "./drawing";
import { measuring } from "./measuring";
import { pointer } from "./pointer";
import { templates } from "./templates";

export const toolsOnOffer = computed(() => [measuring, templates, pointer, drawing, ...(gmKit.value?.tools ?? [])]);
