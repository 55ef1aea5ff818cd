// The kinds of input field that many schemas share.
import * as z from "zod";

export const text = z.string().min(1);
export const flag = z.boolean().optional();
export const count = z.number().int().min(0);
