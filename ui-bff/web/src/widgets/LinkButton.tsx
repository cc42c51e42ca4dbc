import { Button, type ButtonProps } from 'antd';
import { useLinkClickHandler } from 'react-router';

/** A link within the app that looks like a button. */
export function LinkButton({ to, ...props }: ButtonProps & { to: string }) {
  const onClick = useLinkClickHandler<HTMLElement>(to);
  return <Button href={to} onClick={onClick} {...props} />;
}
