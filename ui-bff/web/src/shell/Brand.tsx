import logo from './logo.svg';

export const PRODUCT = 'Assay';

export function Brand() {
  return (
    <span className="brand">
      <img src={logo} alt="" width={24} height={24} />
      {PRODUCT}
    </span>
  );
}
