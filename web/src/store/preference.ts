import { useState } from "preact/hooks";

/** A choice that the browser remembers, or undefined until one is made. */
export function usePreference<T extends string>(key: string, choices: T[]): [T | undefined, (choice: T) => void] {
  const [chosen, setChosen] = useState(() => {
    try {
      return choices.find((choice) => choice === localStorage.getItem(key));
    } catch {
      return undefined;
    }
  });
  const choose = (choice: T): void => {
    setChosen(choice);
    try {
      localStorage.setItem(key, choice);
    } catch {
      // The choice then lasts as long as what shows it.
    }
  };
  return [chosen, choose];
}
