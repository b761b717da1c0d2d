/** As C's `%.*g`, for the engine's messages and pictures. */
export function formatDouble(value: number, digits: number): string {
  if (Number.isNaN(value)) return "nan";
  if (value < 0 || Object.is(value, -0)) return `-${formatDouble(-value, digits)}`;
  if (value === Infinity) return "inf";
  // C rounds an exact half to the even digit, and JavaScript rounds it up.
  const tie = new RegExp(`^(\\d\\.\\d{${digits - 1}})(?<=[02468]\\.?)50*(e.*)`);
  const [, kept, power] = tie.exec(value.toExponential(100)) ?? [];
  const rounded = kept && power ? kept + power : value.toExponential(digits - 1);
  const [mantissa = "", exponentText] = rounded.split("e");
  const exponent = Number(exponentText);
  const figures = mantissa.replace(".", "");
  const pointed = (text: string, whole: number) =>
    `${text.slice(0, whole)}.${text.slice(whole)}`.replace(/\.?0*$/, "");
  if (exponent < -4 || exponent >= digits) {
    const magnitude = String(Math.abs(exponent)).padStart(2, "0");
    return `${pointed(figures, 1)}e${exponent < 0 ? "-" : "+"}${magnitude}`;
  }
  return exponent < 0
    ? pointed("0".repeat(-exponent) + figures, 1)
    : pointed(figures, exponent + 1);
}
