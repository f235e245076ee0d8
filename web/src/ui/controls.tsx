import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

import { Icon, type IconName } from "./icons";

export function Heading({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="heading">
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: [T, string][];
  onChange: (value: T) => void;
}

/** Radio buttons that look like one control. */
export function Choice<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): VNode {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}

/** Like a `Choice`, where choosing does something: going past an option by keyboard must not choose it. */
export function Toggles<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): VNode {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} aria-pressed={option === value} onClick={() => option !== value && onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function Select<T extends string | number>({ label, value, options, onChange }: ChoiceProps<T>): VNode {
  const id = useId();
  const choose = (index: number): void => options[index] && onChange(options[index][0]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Switch({ label, value, onChange }: FieldProps<boolean>): VNode {
  return (
    <label class="switch">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function TextField({ label, value, onChange, example }: FieldProps<string> & { example: string }): VNode {
  return (
    <label class="field grows">
      <span>{label}</span>
      <input
        type="text"
        value={value}
        placeholder={example}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** A whole number from 1 to `most`. It is passed on when complete, so typing 12 never shrinks a grid to 1. */
export function NumberField({ label, value, onChange, most }: FieldProps<number> & { most: number }): VNode {
  const [typed, setTyped] = useState<string>();
  const commit = (input: HTMLInputElement): void => {
    if (!input.reportValidity()) return;
    setTyped(undefined);
    if (input.valueAsNumber !== value) onChange(input.valueAsNumber);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        required
        min={1}
        max={Math.max(most, value)}
        value={typed ?? value}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget)}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

interface CopyProps {
  label: string;
  text: () => string;
  icon?: IconName;
  quiet?: boolean;
}

export function CopyButton({ label, text, icon = "copy", quiet }: CopyProps): VNode {
  const [outcome, setOutcome] = useState<"Copied" | "Not allowed to copy">();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = (): void => {
    // A page that is served without HTTPS has no clipboard at all.
    const write = async (): Promise<void> => navigator.clipboard.writeText(text());
    write().then(
      () => setOutcome("Copied"),
      () => setOutcome("Not allowed to copy"),
    );
  };
  return (
    <button class={quiet ? "quiet" : ""} onClick={copy}>
      <Icon name={outcome === "Copied" ? "win" : icon} />
      <span aria-live="polite">{outcome ?? label}</span>
    </button>
  );
}
